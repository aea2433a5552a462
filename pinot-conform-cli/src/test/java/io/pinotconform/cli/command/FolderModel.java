package io.pinotconform.cli.command;

import static io.pinotconform.cli.CommandTestBase.JSON;
import static io.pinotconform.cli.CommandTestBase.run;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.testng.Assert.assertEquals;
import static org.testng.Assert.assertFalse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;

/** What a folder must answer, worked out on Jackson's trees with none of the product's code. */
final class FolderModel {
    /** The first letter of the last key tells the usual type: string, number or list. */
    static final List<String> PATHS = List.of("s1", "n1", "l1", "a.s2", "a.n2", "a.b.s3", "c.n3", "c.s4");

    /** Those whose type varies too much for promote, which leaves the choice to the user. */
    static final List<String> MIXED = List.of("s1", "a.n2", "c.s4");

    /** Nothing is compressed, so that a search of the files finds each stored value. */
    private static final String TABLE = """
            {"tableName": "logs", "tableType": "OFFLINE", "segmentsConfig": {"replication": "1"},
             "tenants": {}, "metadata": {}, "tableIndexConfig": {"nullHandlingEnabled": true},
             "fieldConfigList": [
               {"name": "indexableExtras", "encodingType": "RAW", "indexes": {
                 "forward": {"compressionCodec": "PASS_THROUGH"}, "json": {"disableCrossArrayUnnest": true}}},
               {"name": "unindexableExtras", "encodingType": "RAW", "indexes": {
                 "forward": {"compressionCodec": "PASS_THROUGH"}}}],
             "ingestionConfig": {"enrichmentConfigs": [{"enricherType": "schemaConforming", "properties": {}}]}}""";

    private static final String SCHEMA = """
            {"schemaName": "logs", "enableColumnBasedNullHandling": true, "dimensionFieldSpecs": [
              {"name": "id", "dataType": "LONG"}, {"name": "indexableExtras", "dataType": "JSON"},
              {"name": "unindexableExtras", "dataType": "JSON"}]}""";

    final List<ObjectNode> _records = new ArrayList<>();
    final Set<String> _dropped = new LinkedHashSet<>();

    static Path firstSchema(Path folder) throws IOException {
        return Files.writeString(folder.resolve("first-schema.json"), SCHEMA);
    }

    static Path firstTable(Path folder) throws IOException {
        return Files.writeString(folder.resolve("first-table.json"), TABLE);
    }

    static ObjectNode options(ObjectNode table) {
        return table.withObject("/ingestionConfig/enrichmentConfigs/0/properties");
    }

    static void addColumn(ObjectNode schema, String path) {
        schema.withArray("dimensionFieldSpecs")
                .addObject()
                .put("name", path)
                .put("dataType", kind(path) == 'n' ? "LONG" : "STRING")
                .put("singleValueField", kind(path) != 'l');
    }

    static char kind(String path) {
        return path.charAt(path.lastIndexOf('.') + 1);
    }

    FolderModel copy() {
        FolderModel copy = new FolderModel();
        _records.forEach(record -> copy._records.add(record.deepCopy()));
        copy._dropped.addAll(_dropped);
        return copy;
    }

    /** Returns the lines to load, and from now on expects their records, less what is dropped today. */
    String[] addRecords(Random random, int count) {
        String[] lines = new String[count];
        for (int i = 0; i < count; i++) {
            ObjectNode record = JSON.createObjectNode().put("id", _records.size());
            for (String path : PATHS) {
                int dice = random.nextInt(12);
                if (dice < 9 || _records.isEmpty()) {
                    int dot = path.lastIndexOf('.');
                    ObjectNode parent = dot < 0 ? record : record.withObject(pointer(path.substring(0, dot)));
                    parent.set(path.substring(dot + 1), value(path, _records.isEmpty() ? 2 : dice));
                }
            }
            lines[i] = record.toString();
            _dropped.forEach(path -> remove(record, path));
            _records.add(record);
        }
        return lines;
    }

    /** A null, a value that fits no column of the path, or one of the usual type. */
    private static JsonNode value(String path, int dice) {
        if (dice == 0) {
            return JSON.nullNode();
        }
        if (dice == 1 && MIXED.contains(path)) {
            return JSON.createArrayNode().add(JSON.createObjectNode().put("odd", mark(path)));
        }
        return switch (kind(path)) {
            case 'n' -> JSON.valueToTree(dice % 3);
            case 'l' -> JSON.createArrayNode().add(mark(path)).add("x" + dice);
            default -> JSON.valueToTree(mark(path) + dice % 3);
        };
    }

    private static String mark(String path) {
        return "secret" + PATHS.indexOf(path) + "x";
    }

    private static String pointer(String path) {
        return "/" + path.replace('.', '/');
    }

    /** What a finished rewrite does. */
    void scrub() {
        _records.forEach(record -> _dropped.forEach(path -> remove(record, path)));
    }

    /** An object that this empties goes too. */
    static boolean remove(ObjectNode object, String path) {
        int dot = path.indexOf('.');
        if (dot < 0) {
            return object.remove(path) != null;
        }
        String key = path.substring(0, dot);
        if (object.get(key) instanceof ObjectNode child && remove(child, path.substring(dot + 1))) {
            if (child.isEmpty()) {
                object.remove(key);
            }
            return true;
        }
        return false;
    }

    static List<JsonNode> restored(Path folder) throws IOException {
        List<JsonNode> records = new ArrayList<>();
        for (String line : run("restore", folder).succeeds().lines()) {
            records.add(JSON.readTree(line));
        }
        return records;
    }

    void assertRestoresInSql(Path folder) throws IOException {
        String record = run("restore-sql", folder).succeeds().out().strip();
        String sql = "SELECT " + record + " AS r FROM logs ORDER BY id LIMIT 9999";
        List<JsonNode> records = new ArrayList<>();
        for (String line :
                run("query", folder, sql, "--format", "json").succeeds().lines()) {
            records.add(JSON.readTree(JSON.readTree(line).get("r").asText()));
        }
        assertEquals(records, _records);
    }

    /** Counts by each path's name. */
    void assertCounts(Path folder, List<String> paths) throws IOException {
        List<Object> args = new ArrayList<>(List.of("query", folder, "--format", "json"));
        List<String> expected = new ArrayList<>();
        for (String path : paths) {
            JsonNode wanted = value(path, 2);
            String literal = kind(path) == 'n' ? "2" : "'" + (kind(path) == 'l' ? "x2" : wanted.asText()) + "'";
            args.add("SELECT COUNT(*) AS n FROM logs WHERE \"" + path + "\" = " + literal);
            expected.add("{\"n\":"
                    + _records.stream()
                            .filter(record -> record.at(pointer(path)).equals(wanted))
                            .count()
                    + "}");
        }
        args.add("SELECT COUNT(*) AS n FROM logs");
        expected.add("{\"n\":" + _records.size() + "}");
        assertEquals(run(args.toArray()).succeeds().lines(), expected, paths.toString());
    }

    void assertNoCopyOfDroppedValues(Path folder) throws IOException {
        for (String path : _dropped) {
            assertFalse(holds(folder, mark(path)), path);
        }
    }

    static boolean holds(Path folder, String text) throws IOException {
        try (Stream<Path> files = Files.walk(folder)) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                if (Files.readString(file, ISO_8859_1).contains(text)) {
                    return true;
                }
            }
        }
        return false;
    }
}
