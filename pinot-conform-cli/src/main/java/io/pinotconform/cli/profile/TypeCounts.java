package io.pinotconform.cli.profile;

import java.util.List;
import org.apache.pinot.spi.data.FieldSpec.DataType;

/** Counts the values that would fill a column, for each type that a suggested column can have. */
final class TypeCounts {
    private static final List<DataType> TYPES =
            List.of(DataType.STRING, DataType.BOOLEAN, DataType.LONG, DataType.DOUBLE, DataType.BIG_DECIMAL);

    // A set of types is the sum of these bits, so that a value allocates nothing.
    static final int NONE = 0;
    static final int STRING = bit(DataType.STRING);
    static final int BOOLEAN = bit(DataType.BOOLEAN);
    static final int LONG = bit(DataType.LONG);
    static final int DOUBLE = bit(DataType.DOUBLE);
    static final int BIG_DECIMAL = bit(DataType.BIG_DECIMAL);
    static final int ALL = (1 << TYPES.size()) - 1;

    private final long[] _counts = new long[TYPES.size()];

    private static int bit(DataType type) {
        return 1 << TYPES.indexOf(type);
    }

    /** Counts one value that fills each of these types. */
    void add(int types) {
        for (int i = 0; i < _counts.length; i++) {
            _counts[i] += types >> i & 1;
        }
    }

    void merge(TypeCounts other) {
        for (int i = 0; i < _counts.length; i++) {
            _counts[i] += other._counts[i];
        }
    }

    long count(DataType type) {
        return _counts[TYPES.indexOf(type)];
    }
}
