package io.pinotconform.engine.internal.inspect;

import io.pinotconform.engine.internal.reshape.TextRedactor;
import io.pinotconform.engine.internal.reshape.Unescaped;
import java.util.List;

/** Finds e-mail addresses as {@code patternsToRedact} does. */
public final class Emails {
    private static final TextRedactor REDACTOR = new TextRedactor(List.of("email"));

    /** Enough for one letter, which may be a surrogate pair. */
    private static final int NAME_CHARS = 2;

    private Emails() {}

    public static boolean areIn(String text) {
        String layer = text;
        for (int depth = 0; !areWrittenIn(layer); depth++) {
            Unescaped below = depth < Unescaped.MAX_LAYERS ? Unescaped.of(layer) : null;
            if (below == null) {
                return false;
            }
            layer = below.text();
        }
        return true;
    }

    /** Only the end of the name and the domain are searched, so that a long text costs little. */
    private static boolean areWrittenIn(String text) {
        for (int at = text.indexOf('@'); at >= 0; at = text.indexOf('@', at + 1)) {
            int end = at + 1;
            while (end < text.length() && text.charAt(end) > ' ' && text.charAt(end) != '@') {
                end++;
            }
            String near = text.substring(Math.max(0, at - NAME_CHARS), end);
            if (near.indexOf('.') >= 0 && !REDACTOR.redact(near).equals(near)) {
                return true;
            }
        }
        return false;
    }
}
