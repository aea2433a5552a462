package io.pinotconform.engine;

import io.pinotconform.testing.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A JSON value as it is written, so with its duplicate keys, escapes and white space.
 *
 * @param key the quoted key and its colon, or empty outside an object
 * @param start a scalar's text, or the opening bracket
 */
public record RandomJson(String key, String start, List<RandomJson> children) {
    private static final List<String> PLAIN_KEYS = List.of("a", "b", "c");
    private static final List<String> ODD_KEYS = List.of(
            "a.b",
            "a.b",
            "a.b",
            "b.c",
            "b.c",
            "a.a",
            "b.a",
            "a.b.c",
            "a.b.c",
            "d",
            "null",
            "x_noIndex",
            "x_noIndex",
            "a.x_noIndex",
            "x_noIndex.b",
            "_noIndex",
            "x_noInde\\u0078",
            "\\u0061",
            "a\\u002eb",
            "",
            ".",
            "a.",
            ".b",
            "a..b",
            "*",
            "renamed0",
            "indexableExtras",
            "é",
            "\\u00e9",
            "q\\\"");
    private static final List<String> SCALARS = List.of(
            "null",
            "true",
            "false",
            "0",
            "1",
            "-7",
            "200.0",
            "2e2",
            "1.50",
            "0.1",
            "-0",
            "-0.0",
            "1E-7",
            "16777217",
            "2147483648",
            "9007199254740993",
            "9223372036854775808",
            "0.12345678901234567890123",
            "1e39",
            "1709283606192",
            "'1709283606192'",
            "'1'",
            "'20240301'",
            "'2024-03-01'",
            "'NaN'",
            "'a\\u0011 7'",
            "''",
            "'x'",
            "'null'",
            "'{}'",
            "'TRUE'",
            "'false'",
            "' 12 '",
            "'1.5'",
            "'0aff'",
            "'0AFF'",
            "'2026-03-01T10:00:00Z'",
            "'2026-02-30 10:00:00'",
            "'a\\u0000b'",
            "'\\n\\'\\\\\\/'",
            "'é日本😀'",
            "'abc\\ud83d\\ude00'",
            "'\\ud800'",
            "'a text that is longer than two words of eight bytes'");

    public static RandomJson record(Random random) {
        return object(random, "", random.nextInt(6), 3);
    }

    private static RandomJson object(Random random, String key, int size, int depth) {
        return new RandomJson(
                key,
                "{",
                Stream.generate(() -> value(random, key(random), depth))
                        .limit(size)
                        .toList());
    }

    private static String key(Random random) {
        String key = pick(random, random.nextInt(5) < 3 ? PLAIN_KEYS : ODD_KEYS);
        return random.nextInt(10) == 0 ? " \"" + key + "\"\t: " : "\"" + key + "\":";
    }

    private static RandomJson value(Random random, String key, int depth) {
        int kind = depth == 0 ? 9 : random.nextInt(10);
        if (kind < 4) {
            return object(random, key, random.nextInt(4), depth - 1);
        }
        if (kind < 6) {
            int inner = random.nextBoolean() ? 0 : depth - 1;
            return new RandomJson(
                    key,
                    "[",
                    Stream.generate(() -> value(random, "", inner))
                            .limit(random.nextInt(3))
                            .toList());
        }
        return new RandomJson(key, Json.text(pick(random, SCALARS)), List.of());
    }

    static <T> T pick(Random random, List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    /** This value with one member or element less, at any depth, in every way. */
    public List<RandomJson> smaller() {
        List<RandomJson> smaller = new ArrayList<>();
        for (int i = 0; i < children.size(); i++) {
            List<RandomJson> fewer = new ArrayList<>(children);
            fewer.remove(i);
            smaller.add(new RandomJson(key, start, fewer));
            for (RandomJson child : children.get(i).smaller()) {
                List<RandomJson> changed = new ArrayList<>(children);
                changed.set(i, child);
                smaller.add(new RandomJson(key, start, changed));
            }
        }
        return smaller;
    }

    @Override
    public String toString() {
        String end = start.equals("{") ? "}" : start.equals("[") ? "]" : "";
        return children.stream().map(RandomJson::toString).collect(Collectors.joining(",", key + start, end));
    }
}
