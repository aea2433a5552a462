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
    INT("conformInt", DataType.INT),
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

    public boolean isWhole() {
        return this == INT || this == LONG;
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
        if (isWhole()) {
            Function<Found, @Nullable Object> exact = newExactReader();
            return found -> cut(exact.apply(found));
        }
        Converter converter = this == TIMESTAMP ? Converter.ofIsoTimes() : converter(_type);
        return found -> found.read(converter);
    }

    /** Gives a number with no digit lost: as a Long if it is one, and otherwise as a BigDecimal. */
    static Function<Found, @Nullable Object> newExactReader() {
        Converter wholes = converter(DataType.LONG);
        Converter decimals = converter(DataType.BIG_DECIMAL);
        Converter doubles = converter(DataType.DOUBLE);
        return found -> {
            Object exact = found.read(wholes);
            exact = exact == null ? found.read(decimals) : exact;
            if (exact != null) {
                return exact;
            }
            // A fraction that has too many digits for a decimal still has a nearest double.
            Object nearest = found.read(doubles);
            return nearest == null ? null : BigDecimal.valueOf((Double) nearest);
        };
    }

    private static Converter converter(DataType type) {
        return Objects.requireNonNull(Converter.ofLiterals(type));
    }

    /** As a cast does, but a number that is out of range does not wrap around. */
    private @Nullable Object cut(@Nullable Object number) {
        if (number == null || (this == LONG && number instanceof Long)) {
            return number;
        }
        BigInteger whole = Numbers.decimal(number).toBigInteger();
        if (this == INT) {
            return whole.bitLength() < Integer.SIZE ? whole.intValue() : null;
        }
        return whole.bitLength() < Long.SIZE ? whole.longValue() : null;
    }
}
