package io.pinotconform.engine.internal.column;

import io.pinotconform.json.JsonScanner;

/** What a STRING column can hold of a text. */
public final class StoredText {
    private static final char REPLACEMENT = 0xFFFD;

    /** CLP marks a message's variables with these three, and cannot encode a text that has one. */
    private static final String CLP_PLACEHOLDERS = "\021\022\023";

    private StoredText() {}

    /**
     * The text as far as Pinot stores it unchanged: cut at a NUL or at the length, with U+FFFD for half a surrogate
     * pair and for what CLP cannot encode. The scanner's flags say whether it can have a NUL or half a pair, since only
     * an escape brings them.
     */
    public static String of(String text, Column column, int flags) {
        return of(text, column, flags, column.maxLength());
    }

    /** Whether the column can store each of the text's characters, whatever its length. */
    public static boolean keepsCharacters(String text, Column column) {
        return of(text, column, JsonScanner.ESCAPED | JsonScanner.HAZARD, text.length())
                .equals(text);
    }

    private static String of(String text, Column column, int flags, int maxLength) {
        int nul = (flags & JsonScanner.ESCAPED) == 0 ? -1 : text.indexOf('\0');
        String stored = cut(text, nul < 0 ? maxLength : Math.min(nul, maxLength));
        if (column.isClp()) {
            for (int i = 0; i < CLP_PLACEHOLDERS.length(); i++) {
                stored = stored.replace(CLP_PLACEHOLDERS.charAt(i), REPLACEMENT);
            }
        }
        if ((flags & JsonScanner.HAZARD) == 0) {
            return stored;
        }
        StringBuilder repaired = new StringBuilder(stored.length());
        stored.codePoints()
                .forEach(c -> repaired.appendCodePoint(Character.getType(c) == Character.SURROGATE ? REPLACEMENT : c));
        return repaired.toString();
    }

    /** Never cuts inside a surrogate pair. */
    public static String cut(String text, int maxLength) {
        if (text.length() <= maxLength) {
            return text;
        }
        boolean insidePair =
                maxLength > 0 && Character.isSurrogatePair(text.charAt(maxLength - 1), text.charAt(maxLength));
        return text.substring(0, insidePair ? maxLength - 1 : maxLength);
    }
}
