package io.pinotconform.engine.internal.path;

import io.pinotconform.json.JsonText;

/** Finds the strings, numbers and booleans in JSON that is known to be well-formed. It follows no nesting. */
final class JsonScalars {
    private JsonScalars() {}

    /** Takes where a value begins and ends, with its quotes. */
    interface Test {
        boolean holds(int from, int to);
    }

    /** What stands before a colon is no value: a key, or a position in the path index. */
    static boolean any(byte[] in, int from, int to, Test test) {
        for (int p = from; p < to; ) {
            int end = endOfScalar(in, p, to);
            int next = JsonText.skipSpace(in, end, to);
            if (end > p && (next == to || in[next] != ':') && test.holds(p, end)) {
                return true;
            }
            p = Math.max(end, p + 1);
        }
        return false;
    }

    /** The same position if none begins there. */
    private static int endOfScalar(byte[] in, int start, int to) {
        byte first = in[start];
        if (first == '"') {
            return JsonText.end(in, start);
        }
        int end = start;
        if (first == 't' || first == 'f' || first == '-' || JsonText.isDigit(first)) {
            while (end < to && in[end] > ' ' && !JsonText.isOneOf(in[end], ",:]}")) {
                end++;
            }
        }
        return end;
    }
}
