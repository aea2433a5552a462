package io.pinotconform.index;

import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.pinot.spi.config.table.JsonIndexConfig;

/** Rows, index options and filters over few keys and values, so that they meet each other often. */
record RandomCases(Random random) {
    private static final List<String> KEYS = List.of("a", "b", "c", "d");
    private static final List<String> ODD_KEYS =
            List.of("", "a.b", "b.c", ".", "a.", "$index", "\\u0061", "é", "😀", "\\ud83d\\ude00", "\uE000", "a[0]");
    private static final List<String> SCALARS = List.of(
            "1",
            "2",
            "10",
            "-1",
            "-0",
            "0",
            "1.0",
            "1.50",
            "1e2",
            "1E-2",
            "0.001",
            "0.0001",
            "-0.0",
            "0.00",
            "12345678.5",
            "1234567.5",
            "0.1234567890123456789",
            "1e999",
            "123456789012345678901234567890",
            "true",
            "false",
            "null",
            "\"\"",
            "\"x\"",
            "\"xy\"",
            "\"1\"",
            "\"true\"",
            "\"\\u0078\"",
            "\"a\\nb\\\"\"",
            "\"é\"",
            "\"😀\"",
            "\"\\ud83d\\ude00\"",
            "\"\uE000\"",
            "\"\uFFFD\"",
            "\"x\\u0000y\"",
            "\"a longer value\"");
    private static final List<String> LITERALS = List.of(
            "1",
            "2",
            "10",
            "1.5",
            "100.0",
            "'1'",
            "'0'",
            "'1.0'",
            "'1.0E-4'",
            "'Infinity'",
            "true",
            "'true'",
            "''",
            "'x'",
            "'xy'",
            "'é'",
            "'😀'",
            "'\uE000'",
            "'$SKIPPED$'",
            "'a longer value'");
    private static final List<String> BROKEN = List.of("", "{", "{\"a\":1} x", "{\"a\":01}", "[1,]", "{\"a\":NaN}");

    /** With {@code numeric}, numbers only, so that numeric ranges have answers and not only errors. */
    String row(boolean numeric) {
        int kind = random.nextInt(60);
        if (kind == 0) {
            return pick(BROKEN);
        }
        return kind < 5 ? value(2, numeric) : object(4, numeric);
    }

    private String value(int depth, boolean numeric) {
        int kind = depth == 0 ? 9 : random.nextInt(10);
        if (kind < 2) {
            return object(depth, numeric);
        }
        if (kind < 5) {
            return "[" + join(4, ",", () -> value(depth - 1, numeric)) + "]";
        }
        return pick(numeric ? SCALARS.subList(0, SCALARS.indexOf("true")) : SCALARS);
    }

    /** Most objects have each key once, because a repeated key sends the row to Pinot's own flattening. */
    private String object(int depth, boolean numeric) {
        Stream<String> keys = Stream.generate(() -> pick(random.nextInt(8) == 0 ? ODD_KEYS : KEYS))
                .limit(random.nextInt(5));
        String colon = random.nextInt(20) == 0 ? " :\n" : ":";
        return (random.nextInt(20) == 0 ? keys : keys.distinct())
                .map(key -> '"' + key + '"' + colon + value(depth - 1, numeric))
                .collect(Collectors.joining(",", "{", "}"));
    }

    JsonIndexConfig config() {
        JsonIndexConfig config = new JsonIndexConfig();
        config.setDisableCrossArrayUnnest(random.nextBoolean());
        config.setSkipInvalidJson(random.nextBoolean());
        config.setExcludeArray(sometimes());
        config.setMaxLevels(sometimes() ? 1 + random.nextInt(3) : -1);
        config.setMaxValueLength(sometimes() ? 1 + random.nextInt(4) : 0);
        config.setExcludeFields(sometimes() ? Set.of(pick(KEYS), "é") : null);
        config.setMaxBytesSize(sometimes() ? (Long) (long) random.nextInt(5000) : null);
        if (sometimes()) {
            config.setIncludePaths(Set.copyOf(List.of(optionPath(), optionPath(), optionPath())));
        } else if (sometimes()) {
            config.setExcludePaths(Set.copyOf(List.of(optionPath(), optionPath(), optionPath())));
        }
        return config;
    }

    private String optionPath() {
        return path().replaceAll("\\[\\d]", "[*]");
    }

    String path() {
        Supplier<String> step = () -> switch (random.nextInt(12)) {
            case 0, 1, 2 -> "[*]";
            case 3, 4 -> "[" + random.nextInt(3) + "]";
            case 5 -> "." + pick(ODD_KEYS);
            default -> "." + pick(KEYS);
        };
        String path = random.nextInt(12) == 0 ? "" : "." + pick(KEYS);
        path += join(3, "", step);
        return path.length() > 1 && path.startsWith(".") && sometimes() ? path.substring(1) : "$" + path;
    }

    String filter() {
        return switch (random.nextInt(12)) {
            case 0, 1, 2 -> "(" + filter() + " AND " + predicate() + ")";
            case 3, 4 -> "(" + predicate() + " OR " + filter() + ")";
            default -> random.nextInt(50) == 0 ? "NOT " + predicate() : predicate();
        };
    }

    private String predicate() {
        String path = '"' + path() + '"';
        String literal = pick(LITERALS);
        return switch (random.nextInt(11)) {
            case 0, 1 -> path + " = " + literal;
            case 2 -> path + " != " + literal;
            case 3 -> path + " IN (" + literal + ", " + pick(LITERALS) + ")";
            case 4 -> path + " NOT IN (" + literal + ", " + pick(LITERALS) + ")";
            case 5 -> path + " IS NULL";
            case 6 -> path + " IS NOT NULL";
            case 7 -> "REGEXP_LIKE(" + path + ", '" + pick(List.of(".*", "x.*", "[0-9]+", ".", "(")) + "')";
            case 8 -> path + " BETWEEN " + literal + " AND " + pick(LITERALS);
            default -> path + pick(List.of(" < ", " <= ", " > ", " >= ")) + literal;
        };
    }

    private boolean sometimes() {
        return random.nextInt(7) == 0;
    }

    private String join(int bound, String separator, Supplier<String> item) {
        return Stream.generate(item).limit(random.nextInt(bound)).collect(Collectors.joining(separator));
    }

    private String pick(List<String> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
