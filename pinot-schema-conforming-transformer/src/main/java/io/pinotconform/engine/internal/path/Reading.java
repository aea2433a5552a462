package io.pinotconform.engine.internal.path;

import io.pinotconform.engine.internal.column.Converter;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Objects;
import java.util.function.Function;
import org.apache.pinot.spi.data.FieldSpec.DataType;
import org.jspecify.annotations.Nullable;

/** The types as which a path is read. Each is one SQL function. */
public enum Reading {
    STRING("conformString", DataType.STRING),
    LONG("conformLong", DataType.LONG),
    DOUBLE("conformDouble", DataType.DOUBLE),
    DECIMAL("conformDecimal", DataType.BIG_DECIMAL),
    BOOLEAN("conformBoolean", DataType.BOOLEAN),
    TIMESTAMP("conformTimestamp", DataType.TIMESTAMP);

    private final String _function;
    private final DataType _type;

    Reading(String function, DataType type) {
        _function = function;
        _type = type;
    }

    public String function() {
        return _function;
    }

    public DataType type() {
        return _type;
    }

    /** Gives a value of the type, with a time as epoch milliseconds, or null. It belongs to one thread. */
    public Function<PathValue, @Nullable Object> newReader() {
        Function<Found, @Nullable Object> scalar = newScalarReader();
        return value -> {
            Found found = value.selected();
            return found == null ? null : scalar.apply(found);
        };
    }

    Function<Found, @Nullable Object> newScalarReader() {
        if (this == STRING) {
            return Found::text;
        }
        if (this == LONG) {
            Function<Found, @Nullable Object> exact = newExactReader();
            return found -> cutToLong(exact.apply(found));
        }
        Converter converter = this == TIMESTAMP ? Converter.ofIsoTimes() : converter(_type);
        return found -> found.read(converter);
    }

    /** Gives a number with no digit lost: as a Long if it is one, and otherwise as a BigDecimal. */
    static Function<Found, @Nullable Object> newExactReader() {
        Converter wholes = converter(DataType.LONG);
        Converter decimals = converter(DataType.BIG_DECIMAL);
        return found -> {
            Object whole = found.read(wholes);
            return whole == null ? found.read(decimals) : whole;
        };
    }

    private static Converter converter(DataType type) {
        return Objects.requireNonNull(Converter.ofLiterals(type));
    }

    /** As a cast does, but a number that is out of range does not wrap around. */
    private static @Nullable Object cutToLong(@Nullable Object number) {
        if (!(number instanceof BigDecimal)) {
            return number;
        }
        BigInteger whole = ((BigDecimal) number).toBigInteger();
        return whole.bitLength() < Long.SIZE ? whole.longValue() : null;
    }
}
