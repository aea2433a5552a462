package io.pinotconform.config.internal;

import java.util.regex.Pattern;

/** Recognises a path that was written with JSONPath's brackets, which a column's path takes for part of a key. */
public final class ArrayPaths {
    private static final Pattern SUBSCRIPT = Pattern.compile("\\[(?:\\*|\\d*)](?:\\.|$)");

    private ArrayPaths() {}

    public static boolean hasSubscript(String path) {
        return SUBSCRIPT.matcher(path).find();
    }
}
