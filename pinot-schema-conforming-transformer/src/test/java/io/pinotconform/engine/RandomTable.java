package io.pinotconform.engine;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.pinotconform.testing.Json;
import io.pinotconform.testing.Records;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.pinot.spi.utils.JsonUtils;

/** A valid table over the keys of {@link RandomJson}. */
record RandomTable(List<Column> columns, List<String> drops, boolean unindexable, ObjectNode options) {
    private static final List<String> PATHS =
            List.of("a", "b", "c", "a.a", "a.b", "a.b", "a.c", "b.a", "b.c", "a.b.c", "a.b.a", "a.b.c.a", "é");
    private static final List<String> TYPES = List.of(
            "'JSON'",
            "'JSON'",
            "'JSON'",
            "'JSON'",
            "'JSON'",
            "'STRING'",
            "'STRING'",
            "{'dataType':'STRING','maxLength':4}",
            "'INT'",
            "'LONG'",
            "'FLOAT'",
            "'DOUBLE'",
            "'BIG_DECIMAL'",
            "'BOOLEAN'",
            "'TIMESTAMP'",
            "'BYTES'",
            "'STRING[]'",
            "'INT[]'",
            "'LONG[]'",
            "'FLOAT[]'",
            "'DOUBLE[]'",
            "'BOOLEAN[]'",
            "'TIMESTAMP[]'",
            "'BYTES[]'");
    private static final List<String> PATTERN_PARTS = List.of("a", "b", "c", "c", "d", "x_noIndex", "*", "**");

    record Column(String name, String path, String type, boolean derived) {}

    static RandomTable next(Random random) {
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
                    ? new Column(path, path, "'STRING'", true)
                    : new Column(kind < 3 ? "renamed" + i : path, path, RandomJson.pick(random, TYPES), false);
            if (!Records.isDropped(path, drops)) {
                columns.put(path, column);
            }
        }
        return new RandomTable(
                List.copyOf(columns.values()),
                drops,
                random.nextInt(4) > 0,
                random.nextBoolean() ? options(random, List.copyOf(columns.keySet())) : JsonUtils.newObjectNode());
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

    /** The table in the case format. */
    ObjectNode definition() {
        ObjectNode definition = JsonUtils.newObjectNode();
        definition.set("config", options.deepCopy());
        ObjectNode types = definition.putObject("columns");
        for (Column column : columns) {
            types.set(column.name, Json.of(column.type));
            if (!column.name.equals(column.path)) {
                definition.withObject("/config/columnNameToJsonKeyPathMap").put(column.name, column.path);
            }
            if (column.derived) {
                definition
                        .withArray("/ingestion/transformConfigs")
                        .addObject()
                        .put("columnName", column.name)
                        .put("transformFunction", "caseWhen(isNull(d), 'without', 'with')");
            }
        }
        drops.forEach(
                pattern -> definition.withArray("/config/fieldPathsToDrop").add(pattern));
        if (!unindexable) {
            types.putNull("unindexableExtras");
        }
        return definition;
    }

    /** This table with one column or one pattern less, in every way. */
    List<RandomTable> smaller() {
        return Stream.concat(
                        columns.stream()
                                .map(column -> new RandomTable(without(columns, column), drops, unindexable, options)),
                        drops.stream()
                                .map(pattern ->
                                        new RandomTable(columns, without(drops, pattern), unindexable, options)))
                .toList();
    }

    private static <T> List<T> without(List<T> list, T element) {
        return list.stream().filter(other -> !other.equals(element)).toList();
    }
}
