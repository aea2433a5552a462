package io.pinotconform.engine.internal.column;

import java.util.Map;
import org.apache.pinot.spi.data.ComplexFieldSpec;

/**
 * Pinot cannot build a segment in which a MAP column has no key at all, and its own default for a null is the empty
 * map. So a null MAP column gets a map of one entry behind its null flag.
 */
public final class NullMaps {
    private static final String STAND_IN_KEY = "null";

    private NullMaps() {}

    public static Map<String, Object> standIn(ComplexFieldSpec column) {
        return Map.of(
                STAND_IN_KEY,
                column.getChildFieldSpec(ComplexFieldSpec.VALUE_FIELD).getDefaultNullValue());
    }

    /** Pinot reads no null flag back from a MAP column, so no record may store a map that looks like a default. */
    public static boolean meansNull(Map<?, ?> map) {
        return map.isEmpty() || (map.size() == 1 && map.containsKey(STAND_IN_KEY));
    }
}
