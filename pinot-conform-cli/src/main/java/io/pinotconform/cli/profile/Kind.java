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

    // A column would read 007 and +4930123456 too, but they are more likely a code and a phone number.
    private static final Pattern INTEGER_TEXT = Pattern.compile("0|-?[1-9][0-9]*|\\+[1-9][0-9]{0,5}");
    private static final Pattern DECIMAL_TEXT =
            Pattern.compile("[+-]?(0|[1-9][0-9]*)(\\.[0-9]+([eE][+-]?[0-9]+)?|[eE][+-]?[0-9]+)");
    private static final Pattern BOOLEAN_TEXT = Pattern.compile("(?i)true|false");

    /** The kind of value that a string looks like, as "200" looks like an integer. */
    static Kind spelt(String written) {
        if (written.length() <= "false".length()
                && BOOLEAN_TEXT.matcher(written).matches()) {
            return BOOLEAN;
        }
        String text = written.strip();
        if (!startsAsNumber(text)) {
            return TEXT;
        }
        return INTEGER_TEXT.matcher(text).matches()
                ? INTEGER
                : DECIMAL_TEXT.matcher(text).matches() ? DECIMAL : TEXT;
    }

    static boolean startsAsNumber(String text) {
        return !text.isEmpty() && "0123456789+-.,".indexOf(text.charAt(0)) >= 0;
    }
}
