package io.pinotconform.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import io.pinotconform.testing.Json;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;
import java.util.function.UnaryOperator;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.Range;

/** The queries that are asked of a log, on paths that follow from its records. */
record Questions(String group, String number, boolean isWhole, BigDecimal bound, String text, String rare) {
    private static final int MAX_GROUPS = 1_000;
    private static final Pattern KEY = Pattern.compile("\"[^\"]*+\"\\s*:");
    private static final Pattern WORD = Pattern.compile("(?<![a-z\\\\])[a-z]{8,12}(?![a-z])");
    private static final Pattern PIECE = Pattern.compile("\\p{Alnum}{4,8}");

    /**
     * Takes the best-filled path with few strings, the best-filled one with numbers, and the one with the most distinct
     * strings. The bound leaves a tenth of the numbers, and the rare value is the least common of those strings.
     */
    static Questions of(List<byte[]> messages) {
        Map<String, List<JsonNode>> values = new TreeMap<>();
        messages.forEach(message -> collect(Json.parse(new String(message, UTF_8)), "", values));
        ToLongFunction<List<JsonNode>> distinct = all -> all.stream().distinct().count();
        String group = best(
                values,
                JsonNode::isTextual,
                all -> Range.of(3L, (long) MAX_GROUPS).contains(distinct.applyAsLong(all))
                                && distinct.applyAsLong(all) * 10 < all.size()
                        ? all.size()
                        : 0);
        String number = best(values, JsonNode::isNumber, all -> distinct.applyAsLong(all) < 10 ? 0 : all.size());
        String text =
                best(values, value -> value.isTextual() && !value.asText().matches("(?s)\\d{4}-\\d\\d-.*"), distinct);
        List<BigDecimal> numbers =
                valuesAt(values, number).map(JsonNode::decimalValue).sorted().toList();
        Map<String, Long> counts = valuesAt(values, text)
                .map(JsonNode::asText)
                .filter(value -> !value.contains("'") && PIECE.matcher(value).find())
                .collect(Collectors.groupingBy(value -> value, TreeMap::new, Collectors.counting()));
        return new Questions(
                group,
                number,
                valuesAt(values, number).allMatch(JsonNode::isIntegralNumber),
                numbers.get(numbers.size() * 9 / 10),
                text,
                Collections.min(counts.entrySet(), Map.Entry.comparingByValue()).getKey());
    }

    /** The least common word of eight to twelve letters in the records' strings that is no part of a key. */
    static String rareWord(List<byte[]> messages) {
        String text = messages.stream()
                .map(message -> new String(message, UTF_8))
                .collect(Collectors.joining("\n"))
                .toLowerCase(Locale.ROOT);
        String keys =
                KEY.matcher(text).results().map(MatchResult::group).distinct().collect(Collectors.joining());
        Map<String, Long> counts = WORD.matcher(text)
                .results()
                .map(MatchResult::group)
                .filter(word -> !keys.contains(word))
                .collect(Collectors.groupingBy(word -> word, TreeMap::new, Collectors.counting()));
        return Collections.min(counts.entrySet(), Map.Entry.comparingByValue()).getKey();
    }

    private static Stream<JsonNode> valuesAt(Map<String, List<JsonNode>> values, String path) {
        return Objects.requireNonNull(values.get(path)).stream();
    }

    private static void collect(JsonNode node, String path, Map<String, List<JsonNode>> values) {
        if (!node.isNull()) {
            values.computeIfAbsent(path, unused -> new ArrayList<>()).add(node);
        }
        node.properties().stream()
                .filter(member -> member.getKey().matches("[\\w ]+"))
                .forEach(member -> collect(
                        member.getValue(), path.isEmpty() ? member.getKey() : path + "." + member.getKey(), values));
    }

    private static String best(
            Map<String, List<JsonNode>> values, Predicate<JsonNode> kind, ToLongFunction<List<JsonNode>> score) {
        return values.entrySet().stream()
                .filter(path -> path.getValue().stream().allMatch(kind))
                .max(Comparator.comparingLong(path -> score.applyAsLong(path.getValue())))
                .orElseThrow()
                .getKey();
    }

    /** By name, with each path as the function spells it. */
    Map<String, String> sql(UnaryOperator<String> name) {
        Map<String, String> queries = new LinkedHashMap<>();
        queries.put(
                "GROUP BY",
                "SELECT %s, COUNT(*) FROM events GROUP BY 1 ORDER BY 2 DESC, 1 LIMIT 10".formatted(name.apply(group)));
        queries.put("SUM", "SELECT SUM(%s) FROM events".formatted(name.apply(number)));
        queries.put(
                "Range",
                "SELECT COUNT(*) FROM events WHERE %s >= %s".formatted(name.apply(number), bound.toPlainString()));
        queries.put(
                "LIKE",
                "SELECT COUNT(*) FROM events WHERE %s LIKE '%%%s%%'"
                        .formatted(
                                name.apply(text),
                                PIECE.matcher(rare)
                                        .results()
                                        .reduce((first, last) -> last)
                                        .orElseThrow()
                                        .group()));
        queries.put("Equality", "SELECT COUNT(*) FROM events WHERE %s = '%s'".formatted(name.apply(text), rare));
        return queries;
    }
}
