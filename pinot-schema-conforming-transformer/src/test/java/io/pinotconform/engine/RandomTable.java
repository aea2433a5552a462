package io.pinotconform.engine;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.pinotconform.testing.Json;
import io.pinotconform.testing.Records;
import io.pinotconform.testing.TestTable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.pinot.spi.config.table.FieldConfig;
import org.apache.pinot.spi.config.table.IndexingConfig;
import org.apache.pinot.spi.data.ComplexFieldSpec;
import org.apache.pinot.spi.data.DateTimeFieldSpec;
import org.apache.pinot.spi.data.DimensionFieldSpec;
import org.apache.pinot.spi.data.FieldSpec.DataType;
import org.apache.pinot.spi.utils.JsonUtils;

/**
 * A valid table over the keys of {@link RandomJson}.
 *
 * @param reads the columns and paths that transform functions read
 * @param textIndex the type of the merged text index column, or empty for none
 * @param jsonIndexes whether the indexable extras and the JSON columns have a JSON index
 */
public record RandomTable(
        List<Column> columns,
        List<String> drops,
        List<String> reads,
        boolean unindexable,
        String textIndex,
        boolean jsonIndexes,
        ObjectNode options) {
    static final String TEXT_INDEX = "__mergedTextIndex";

    private static final String SPELLINGS = "columnKeySpellings";
    private static final List<String> PATHS =
            List.of("a", "b", "c", "a.a", "a.b", "a.b", "a.c", "b.a", "b.c", "a.b.c", "a.b.a", "a.b.c.a", "é");
    private static final List<String> TYPES = List.of(
            "JSON",
            "JSON",
            "JSON",
            "JSON",
            "JSON",
            "JSON",
            "STRING",
            "STRING",
            "SHORT",
            "CLP",
            "INT",
            "LONG",
            "FLOAT",
            "DOUBLE",
            "BIG_DECIMAL",
            "BOOLEAN",
            "TIMESTAMP",
            "BYTES",
            "STRING[]",
            "INT[]",
            "LONG[]",
            "FLOAT[]",
            "DOUBLE[]",
            "BOOLEAN[]",
            "TIMESTAMP[]",
            "BYTES[]",
            "MAP STRING",
            "MAP STRING",
            "MAP INT",
            "MAP LONG",
            "MAP FLOAT",
            "MAP DOUBLE",
            "MAP BOOLEAN",
            "TIME TIMESTAMP TIMESTAMP",
            "TIME LONG EPOCH|MILLISECONDS",
            "TIME INT EPOCH|SECONDS",
            "TIME STRING SIMPLE_DATE_FORMAT|yyyy-MM-dd");
    private static final List<String> PATTERN_PARTS = List.of("a", "b", "c", "c", "d", "x_noIndex", "*", "**");

    /**
     * The type is one of the case format, or: SHORT, a STRING of four characters; CLP, a STRING with that forward
     * index; MAP and its values' type; TIME, its type and its format. The first TIME is the table's time column.
     */
    public record Column(String name, String path, String type, boolean derived) {}

    public static RandomTable next(Random random) {
        List<String> drops = Stream.generate(() -> pattern(random))
                .filter(pattern -> !pattern.matches("[*.]*"))
                .limit(random.nextInt(3))
                .distinct()
                .toList();
        Map<String, Column> columns = new LinkedHashMap<>();
        for (int i = random.nextInt(7); i >= 0; i--) {
            String path = RandomJson.pick(random, PATHS);
            int kind = random.nextInt(10);
            Column column = kind == 0
                    ? new Column(path, path, "STRING", true)
                    : new Column(kind < 3 ? "renamed" + i : path, path, RandomJson.pick(random, TYPES), false);
            if (!Records.isDropped(path, drops)) {
                columns.put(path, column);
            }
        }
        List<String> reads = Stream.concat(
                        columns.values().stream()
                                .filter(column -> !column.derived)
                                .map(Column::name),
                        Stream.of("c.a", "indexableExtras"))
                .filter(name -> random.nextInt(4) == 0)
                .toList();
        boolean unindexable = random.nextInt(4) > 0;
        boolean jsonIndexes = unindexable && random.nextBoolean();
        ObjectNode options =
                random.nextBoolean() ? options(random, List.copyOf(columns.keySet())) : JsonUtils.newObjectNode();
        if (jsonIndexes && random.nextBoolean()) {
            options.put("maxJsonIndexEntries", 1 + random.nextInt(8));
        }
        String textIndex = RandomJson.pick(random, List.of("", "", "STRING", "STRING[]"));
        return new RandomTable(
                List.copyOf(columns.values()), drops, reads, unindexable, textIndex, jsonIndexes, options);
    }

    /** The further options that keep the promise. */
    private static ObjectNode options(Random random, List<String> paths) {
        ObjectNode options = JsonUtils.newObjectNode().put("useAnonymousDotInFieldNames", random.nextBoolean());
        String unindexed = pattern(random);
        if (paths.stream().noneMatch(path -> Records.isDropped(path, List.of(unindexed)))) {
            options.putArray("fieldPathsToUnindex").add(unindexed);
        }
        for (String option : List.of("fieldPathsToPreserveInputWithIndex", "fieldsToDoubleIngest")) {
            paths.stream().filter(path -> random.nextInt(3) == 0).forEach(options.putArray(option)::add);
        }
        return options;
    }

    private static String pattern(Random random) {
        return Stream.generate(() -> RandomJson.pick(random, PATTERN_PARTS))
                .limit(1 + random.nextInt(3))
                .collect(Collectors.joining("."));
    }

    /** The same table with {@code keepKeySpelling}, and a random spelling declared for about half of its columns. */
    public RandomTable keepingSpellings(Random random) {
        ObjectNode more = options.deepCopy().put("keepKeySpelling", true);
        for (Column column : columns) {
            if (random.nextBoolean()) {
                spelling(column.path, random)
                        .forEach(more.withObjectProperty(SPELLINGS).putArray(column.name)::add);
            }
        }
        return new RandomTable(columns, drops, reads, unindexable, textIndex, jsonIndexes, more);
    }

    /** Keys that give the path when they are joined by dots. */
    public static List<String> spelling(String path, Random random) {
        List<String> keys = new ArrayList<>();
        for (String part : path.split("\\.", -1)) {
            keys.add(keys.isEmpty() || random.nextBoolean() ? part : keys.remove(keys.size() - 1) + "." + part);
        }
        return keys;
    }

    /** The same table with other columns, as after a change of its schema. */
    public RandomTable withColumns(List<Column> others) {
        return new RandomTable(others, drops, reads, unindexable, textIndex, jsonIndexes, options);
    }

    public TestTable build() throws IOException {
        TestTable table = TestTable.of(definition());
        IndexingConfig indexing = table.tableConfig().getIndexingConfig();
        indexing.setNoDictionaryColumns(new ArrayList<>());
        indexing.setJsonIndexColumns(new ArrayList<>(jsonIndexes ? List.of("indexableExtras") : List.of()));
        table.tableConfig().setFieldConfigList(new ArrayList<>());
        columns.forEach(column -> complete(table, column));
        return table;
    }

    /** Adds what the case format cannot say of a column. */
    private void complete(TestTable table, Column column) {
        IndexingConfig indexing = table.tableConfig().getIndexingConfig();
        String[] type = column.type.split(" ", -1);
        switch (type[0]) {
            case "MAP" -> {
                table.schema().removeField(column.name);
                ComplexFieldSpec map = map(column.name, DataType.valueOf(type[1]));
                if (reads.contains(column.name)) {
                    // Without it, Pinot cannot build a segment in which the column is always null.
                    map.setDefaultNullValue(Map.of("null", 0));
                }
                table.schema().addField(map);
                indexing.getNoDictionaryColumns().add(column.name);
            }
            case "TIME" -> {
                table.schema().removeField(column.name);
                table.schema()
                        .addField(new DateTimeFieldSpec(column.name, DataType.valueOf(type[1]), type[2], "1:DAYS"));
                if (table.tableConfig().getValidationConfig().getTimeColumnName() == null) {
                    table.tableConfig().getValidationConfig().setTimeColumnName(column.name);
                }
            }
            case "CLP" ->
                table.tableConfig()
                        .getFieldConfigList()
                        .add(new FieldConfig.Builder(column.name)
                                .withEncodingType(FieldConfig.EncodingType.RAW)
                                .withCompressionCodec(FieldConfig.CompressionCodec.CLP)
                                .build());
            default -> {
                if (jsonIndexes && column.type.equals("JSON")) {
                    indexing.getJsonIndexColumns().add(column.name);
                }
            }
        }
    }

    private static ComplexFieldSpec map(String name, DataType valueType) {
        return new ComplexFieldSpec(
                name,
                DataType.MAP,
                true,
                Map.of(
                        "key", new DimensionFieldSpec("key", DataType.STRING, true),
                        "value", new DimensionFieldSpec("value", valueType, true)));
    }

    /** As much of the table as the case format can say. It has a STRING for each CLP, MAP and TIME column. */
    ObjectNode definition() {
        ObjectNode definition = JsonUtils.newObjectNode();
        definition.set("config", options.deepCopy());
        if (definition.path("config").get(SPELLINGS) instanceof ObjectNode spellings) {
            spellings.retain(columns.stream().map(Column::name).toList());
        }
        ObjectNode types = definition.putObject("columns");
        for (Column column : columns) {
            if (column.type.equals("SHORT")) {
                types.set(column.name, Json.of("{'dataType':'STRING','maxLength':4}"));
            } else {
                types.put(column.name, column.type.matches("CLP|MAP .*|TIME .*") ? "STRING" : column.type);
            }
            if (!column.name.equals(column.path)) {
                definition.withObject("/config/columnNameToJsonKeyPathMap").put(column.name, column.path);
            }
            if (column.derived) {
                derive(definition, column.name, "d");
            }
        }
        for (int i = 0; i < reads.size(); i++) {
            types.put("reader" + i, "STRING");
            derive(definition, "reader" + i, reads.get(i));
        }
        drops.forEach(
                pattern -> definition.withArray("/config/fieldPathsToDrop").add(pattern));
        if (!unindexable) {
            types.putNull("unindexableExtras");
        }
        if (!textIndex.isEmpty()) {
            types.put(TEXT_INDEX, textIndex);
        }
        return definition;
    }

    private static void derive(ObjectNode definition, String column, String source) {
        definition
                .withArray("/ingestion/transformConfigs")
                .addObject()
                .put("columnName", column)
                .put("transformFunction", "caseWhen(isNull(\"" + source + "\"), 'without', 'with')");
    }

    /** This table with one column, pattern or function less, in every way. */
    public List<RandomTable> smaller() {
        List<RandomTable> smaller = new ArrayList<>();
        columns.forEach(column -> smaller.add(withColumns(without(columns, column))));
        drops.forEach(pattern -> smaller.add(new RandomTable(
                columns, without(drops, pattern), reads, unindexable, textIndex, jsonIndexes, options)));
        reads.forEach(read -> smaller.add(
                new RandomTable(columns, drops, without(reads, read), unindexable, textIndex, jsonIndexes, options)));
        return smaller;
    }

    private static <T> List<T> without(List<T> list, T element) {
        return list.stream().filter(other -> !other.equals(element)).toList();
    }
}
