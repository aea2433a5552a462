package io.pinotconform.cli.profile;

import java.util.regex.Pattern;

/** The kinds of JSON value, with whole numbers apart from the others. */
public enum Kind {
    TEXT,
    INTEGER,
    DECIMAL,
    BOOLEAN,
    ARRAY,
    OBJECT,
    NULL;

    // Only plain numbers count. A column would read 007 and +1 too, but they are more likely codes.
    private static final Pattern INTEGER_TEXT = Pattern.compile("0|-?[1-9][0-9]*");
    private static final Pattern DECIMAL_TEXT = Pattern.compile("-?(0|[1-9][0-9]*)\\.[0-9]+");

    /** The kind of value that a string looks like, as "200" looks like an integer. */
    static Kind spelt(String text) {
        if (text.equals("true") || text.equals("false")) {
            return BOOLEAN;
        }
        if (text.isEmpty() || !(text.charAt(0) == '-' || Character.isDigit(text.charAt(0)))) {
            return TEXT;
        }
        return INTEGER_TEXT.matcher(text).matches()
                ? INTEGER
                : DECIMAL_TEXT.matcher(text).matches() ? DECIMAL : TEXT;
    }
}
