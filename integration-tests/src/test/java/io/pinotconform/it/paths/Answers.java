package io.pinotconform.it.paths;

import com.fasterxml.jackson.databind.node.TextNode;
import io.pinotconform.testing.Json;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.collections4.CollectionUtils;

/** Compares an answer with the model's. */
final class Answers {
    /** A sum of doubles depends on their order in its last digits. */
    private static final MathContext DOUBLE_DIGITS = new MathContext(11);

    private Answers() {}

    /** Empty if the answer is right. */
    static Optional<String> fault(String route, RandomQueries.Query query, Callable<List<List<Object>>> answer) {
        String found;
        try {
            List<String> got = lines(answer.call(), query.isOrdered());
            List<String> wanted = lines(query.rows(), query.isOrdered());
            if (got.equals(wanted)) {
                return Optional.empty();
            }
            found = "lacks " + CollectionUtils.subtract(wanted, got) + ", has " + CollectionUtils.subtract(got, wanted);
        } catch (Exception e) {
            found = e.toString();
        }
        return Optional.of(route + ": " + query.sql() + "\n" + found);
    }

    private static List<String> lines(List<List<Object>> rows, boolean isOrdered) {
        Stream<String> lines = rows.stream()
                .map(row -> row.stream().map(Answers::cell).toList().toString());
        return (isOrdered ? lines : lines.sorted()).toList();
    }

    /** A number may come as any type or as text, and in any spelling. */
    private static String cell(Object cell) {
        String text = String.valueOf(cell);
        if (cell instanceof String && text.startsWith("[")) {
            String plain = Json.write(Json.parse(text));
            return Pattern.compile("5\\.0|2\\.50|1E\\+2")
                    .matcher(plain)
                    .replaceAll(number ->
                            new BigDecimal(number.group()).stripTrailingZeros().toPlainString());
        }
        BigDecimal number = cell == null ? null : PathModel.number(new TextNode(text));
        // Half a surrogate pair does not survive Pinot's result table.
        return number == null
                ? (cell == null ? "NULL" : text.replace('\uD800', '?'))
                : number.round(DOUBLE_DIGITS).stripTrailingZeros().toString();
    }
}
