package io.pinotconform.engine;

/** What a STRING column can hold of a text. */
final class StoredText {
    private StoredText() {}

    /**
     * The text as far as Pinot stores it unchanged: cut at a NUL or at the length, with U+FFFD for half a surrogate
     * pair. The scanner's flags say whether it can have either, since only an escape brings them.
     */
    static String of(String text, int maxLength, int flags) {
        int nul = (flags & JsonScanner.ESCAPED) == 0 ? -1 : text.indexOf('\0');
        String stored = cut(text, nul < 0 ? maxLength : Math.min(nul, maxLength));
        if ((flags & JsonScanner.HAZARD) == 0) {
            return stored;
        }
        StringBuilder repaired = new StringBuilder(stored.length());
        stored.codePoints()
                .forEach(c -> repaired.appendCodePoint(Character.getType(c) == Character.SURROGATE ? 0xFFFD : c));
        return repaired.toString();
    }

    /** Never cuts inside a surrogate pair. */
    static String cut(String text, int maxLength) {
        if (text.length() <= maxLength) {
            return text;
        }
        boolean insidePair =
                maxLength > 0 && Character.isSurrogatePair(text.charAt(maxLength - 1), text.charAt(maxLength));
        return text.substring(0, insidePair ? maxLength - 1 : maxLength);
    }
}
