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

    // Only as a column would print them, so that 007 and +1 stay text.
    private static final Pattern INTEGER_TEXT = Pattern.compile("0|-?[1-9][0-9]*");
    private static final Pattern DECIMAL_TEXT = Pattern.compile("-?(0|[1-9][0-9]*)\\.[0-9]+");

    /** The kind that a text spells. */
    static Kind spelt(String text) {
        if (text.equals("true") || text.equals("false")) {
            return BOOLEAN;
        }
        return INTEGER_TEXT.matcher(text).matches()
                ? INTEGER
                : DECIMAL_TEXT.matcher(text).matches() ? DECIMAL : TEXT;
    }
}
