package io.pinotconform.engine.internal.path;

import io.pinotconform.engine.internal.column.Converter;
import java.math.RoundingMode;
import java.util.Objects;
import java.util.function.Supplier;
import org.apache.pinot.spi.data.FieldSpec.DataType;
import org.jspecify.annotations.Nullable;

/** The types as which a value at a path is read. Each is one SQL function. */
public enum PathType {
    STRING("conformString", DataType.STRING),
    /** A string in which equal numbers are spelt alike, or another {@link TextForm}. */
    TEXT("conformText", DataType.STRING),
    INT("conformInt", DataType.INT),
    LONG("conformLong", DataType.LONG),
    DOUBLE("conformDouble", DataType.DOUBLE),
    DECIMAL("conformDecimal", DataType.BIG_DECIMAL),
    BOOLEAN("conformBoolean", DataType.BOOLEAN),
    /** What a TIMESTAMP column would hold, so a number counts milliseconds. */
    TIMESTAMP("conformTimestamp", DataType.TIMESTAMP),
    /** A time, for which a number may count any unit. */
    TIME("conformTime", DataType.TIMESTAMP),
    /** The number of elements, which is 0 for a missing value. */
    COUNT("conformCount", DataType.INT);

    static final Supplier<Converter> BOOLEANS = () -> Objects.requireNonNull(Converter.ofLiterals(DataType.BOOLEAN));

    private final String _function;
    private final DataType _type;

    PathType(String function, DataType type) {
        _function = function;
        _type = type;
    }

    public String function() {
        return _function;
    }

    public DataType type() {
        return _type;
    }

    public boolean isNumber() {
        return _type.isNumeric();
    }

    /** A value of the type, with a time as epoch milliseconds. Null if there is none. */
    public @Nullable Object read(@Nullable PathValue value) {
        if (value == null) {
            return this == COUNT ? 0 : null;
        }
        switch (this) {
            case STRING:
                return value.written();
            case TEXT:
                return value.text();
            case BOOLEAN:
                return value.flag();
            case TIMESTAMP:
                return value.convert(Converter::ofIsoTimes);
            case TIME:
                return value.time();
            case COUNT:
                return value.elements().size();
            default:
                Number number = value.number();
                return number == null ? null : narrow(number);
        }
    }

    /** As a cast does, but a number that is out of range does not wrap around. */
    private @Nullable Object narrow(Number number) {
        if (this == DOUBLE) {
            double nearest = number.doubleValue();
            return Double.isFinite(nearest) ? nearest : null;
        }
        if (this == DECIMAL) {
            return Numbers.decimal(number);
        }
        Number whole = number instanceof Long
                ? number
                : Numbers.exact(Numbers.decimal(number).setScale(0, RoundingMode.DOWN));
        if (!(whole instanceof Long) || this == LONG) {
            return whole instanceof Long ? whole : null;
        }
        return whole.intValue() == whole.longValue() ? whole.intValue() : null;
    }
}
