package org.apache.pinot.conform.function;

import java.lang.reflect.Array;
import java.sql.Timestamp;
import java.util.Set;
import org.apache.pinot.spi.data.FieldSpec;
import org.apache.pinot.spi.data.FieldSpec.DataType;
import org.apache.pinot.spi.exception.BadQueryRequestException;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.RoaringBitmap;

/**
 * The NULL of a group key. Once any key is multi-value, Pinot ignores the null flags of all of them. So a null string
 * is Java's null, and a null number is a stand-in, which {@code conformKeyValue} makes null again.
 */
final class GroupKeys {
    /** Every numeric type holds it exactly, since the multi-stage engine may convert a key. */
    private static final int STAND_IN = -2_146_249_088;

    private static final Set<DataType> TYPES = Set.of(
            DataType.INT,
            DataType.LONG,
            DataType.FLOAT,
            DataType.DOUBLE,
            DataType.TIMESTAMP,
            DataType.STRING,
            DataType.JSON);

    private GroupKeys() {}

    static boolean hasStandIn(DataType type) {
        return TYPES.contains(type);
    }

    static boolean isStandIn(Object key) {
        return key instanceof Timestamp
                ? ((Timestamp) key).toInstant().toEpochMilli() == STAND_IN
                : key instanceof Number && ((Number) key).doubleValue() == STAND_IN;
    }

    /** Takes an array of keys, and does not change it. */
    static Object withStandIns(Object keys, int size, @Nullable RoaringBitmap nulls, boolean nullHandling) {
        if (holdsStandIn(keys, size)) {
            throw new BadQueryRequestException(
                    "A group's key is " + STAND_IN + ", which stands for NULL here. Group by CAST(... AS VARCHAR).");
        }
        if (nulls == null) {
            return keys;
        }
        Object copy = Array.newInstance(keys.getClass().getComponentType(), size);
        System.arraycopy(keys, 0, copy, 0, size);
        Object standIn = Array.newInstance(keys.getClass().getComponentType(), 1);
        if (!(keys instanceof String[])) {
            Array.setInt(standIn, 0, STAND_IN);
        } else if (!nullHandling) {
            Array.set(standIn, 0, FieldSpec.DEFAULT_DIMENSION_NULL_VALUE_OF_STRING);
        }
        nulls.forEach((org.roaringbitmap.IntConsumer) row -> System.arraycopy(standIn, 0, copy, row, 1));
        return copy;
    }

    private static boolean holdsStandIn(Object keys, int size) {
        boolean holds = false;
        for (int i = 0; i < size && !(keys instanceof String[]); i++) {
            holds |= keys instanceof long[]
                    ? ((long[]) keys)[i] == STAND_IN
                    : keys instanceof int[]
                            ? ((int[]) keys)[i] == STAND_IN
                            : keys instanceof double[]
                                    ? ((double[]) keys)[i] == STAND_IN
                                    : ((float[]) keys)[i] == (float) STAND_IN;
        }
        return holds;
    }

    /** One key, as {@link #withStandIns} leaves it. */
    static @Nullable Object orNull(@Nullable Object key) {
        return key == null || isStandIn(key) ? null : key;
    }
}
