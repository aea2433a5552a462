package io.pinotconform.config.internal;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** One column's entry in {@code numberFormats}: how its strings write a number. Immutable. */
public final class NumberNotation {
    private static final List<String> DECIMALS = List.of(".", ",");
    private static final List<String> THOUSANDS = List.of("", ",", ".", " ", "'");

    /** More groups than any column has digits for. The bound also keeps the matcher's stack small. */
    private static final int MAX_GROUPS = 333;

    private final String _decimal;
    private final String _thousands;
    private final Pattern _number;

    /** {@code thousands} is empty if digits are not grouped. */
    public NumberNotation(String decimal, String thousands) {
        _decimal = decimal;
        _thousands = thousands;
        String gap = gapPattern(thousands);
        // Groups of three, or of two before the last as in India. So 1,5 is never read as 15.
        String grouped = thousands.isEmpty()
                ? ""
                : "[1-9][0-9]{0,2}(?:" + gap + "[0-9]{3}){1," + MAX_GROUPS + "}|[1-9][0-9]?(?:" + gap + "[0-9]{2}){1,"
                        + MAX_GROUPS + "}" + gap + "[0-9]{3}|";
        _number = Pattern.compile(
                "([+-]?)(" + grouped + "[0-9]*+)(?:" + Pattern.quote(decimal) + "([0-9]++))?([eE][+-]?[0-9]++)?");
    }

    /** Spreadsheets write no-break spaces and curly apostrophes. */
    private static String gapPattern(String thousands) {
        if (thousands.equals(" ")) {
            return "[ \\u00a0\\u202f]";
        }
        return thousands.equals("'") ? "['\\u2019]" : Pattern.quote(thousands);
    }

    static NumberNotation read(OptionReader parent, String column, JsonNode value) {
        String name = "numberFormats." + column;
        OptionReader options = parent.nested(name, value);
        String decimal = options.text("decimal", ".");
        String thousands = Objects.requireNonNullElse(options.optionalText("thousands"), "");
        options.finish();
        if (!DECIMALS.contains(decimal) || !THOUSANDS.contains(thousands) || decimal.equals(thousands)) {
            options.problem(name + " has the decimal separator '" + decimal + "' and the thousands separator '"
                    + thousands + "'. The first is a point or a comma. The second is the other of those, a space or an"
                    + " apostrophe, as in {\"decimal\": \",\", \"thousands\": \".\"}.");
        }
        return new NumberNotation(decimal, thousands);
    }

    /** The number with a decimal point and no groups, or null if the string is not a number in this notation. */
    public @Nullable String toPlain(String text) {
        Matcher number = _number.matcher(text.strip());
        if (!number.matches() || (number.group(2).isEmpty() && number.group(3) == null)) {
            return null;
        }
        StringBuilder plain = new StringBuilder(number.group(1).equals("-") ? "-" : "");
        String whole = number.group(2).isEmpty() ? "0" : number.group(2);
        whole.chars().filter(Character::isDigit).forEach(plain::appendCodePoint);
        if (number.group(3) != null) {
            plain.append('.').append(number.group(3));
        }
        return plain.append(number.group(4) == null ? "" : number.group(4)).toString();
    }

    public String decimal() {
        return _decimal;
    }

    /** Empty if digits are not grouped. */
    public String thousands() {
        return _thousands;
    }
}
