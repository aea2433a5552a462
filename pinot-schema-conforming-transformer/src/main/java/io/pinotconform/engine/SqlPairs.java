package io.pinotconform.engine;

import io.pinotconform.config.Internal;
import io.pinotconform.engine.internal.restore.Pairs;
import java.io.IOException;

/** The work of the SQL functions {@code conformPair} and {@code conformRestore}. */
@Internal
public final class SqlPairs {
    private SqlPairs() {}

    public static String pair(String path, String type, String value) throws IOException {
        return Pairs.pair(path, type, value);
    }

    public static String pair(String path, String type, String[] values) {
        return Pairs.pair(path, type, values);
    }

    public static String restore(String extras, String columns) {
        return Pairs.restore(extras, columns);
    }
}
