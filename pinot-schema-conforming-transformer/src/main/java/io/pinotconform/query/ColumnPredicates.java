package io.pinotconform.query;

import static io.pinotconform.engine.internal.path.PathBinding.NANOS_PER_MILLI;

import io.pinotconform.engine.internal.path.Numbers;
import io.pinotconform.engine.internal.path.PathValue;
import io.pinotconform.engine.internal.path.TextPatterns;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.pinot.spi.data.FieldSpec.DataType;
import org.jspecify.annotations.Nullable;

/**
 * Writes a comparison with constants as Pinot's own predicate on a column, where that means the same for its values.
 */
final class ColumnPredicates {

    private final Name _name;
    private final DataType _type;
    private final String _operator;
    private final boolean _isMultiStage;

    ColumnPredicates(Name name, String operator, boolean isMultiStage) {
        _name = name;
        _type = Objects.requireNonNull(name._spec).getDataType();
        _operator = operator;
        _isMultiStage = isMultiStage;
    }

    /** It says nothing of a null row. Null if there is no such predicate. */
    @Nullable
    SqlNode of(List<Constant> constants, boolean truth) {
        if (_name.isMultiValue() && (_isMultiStage || !truth)) {
            SqlNode any = _isMultiStage ? null : of(constants, true);
            return any == null ? null : Sql.not(any);
        }
        if (constants.stream().allMatch(constant -> constant._value instanceof Instant)) {
            return _type == DataType.TIMESTAMP || _type == DataType.LONG || _type == DataType.INT
                    ? ofTimes(constants, truth)
                    : null;
        }
        List<SqlNode> literals = new ArrayList<>();
        for (int i = 0; i < constants.size(); i++) {
            Object value = valueOf(constants.get(i)._value, i);
            if (value == null) {
                return null;
            }
            literals.add(Sql.literal(value));
        }
        return Comparison.toSql(_name.value(), _operator, literals, truth);
    }

    private @Nullable Object valueOf(@Nullable Object constant, int position) {
        boolean isPattern = _operator.equals(Comparison.LIKE) || _operator.equals(Comparison.REGEXP_LIKE);
        if (_type == DataType.STRING) {
            // Pinot may read two apostrophes in a row as one, and cuts a string at a NUL.
            boolean isPlain = constant instanceof String
                    && !((String) constant).contains("''")
                    && ((String) constant).indexOf(0) < 0;
            return isPlain && (!_operator.equals(Comparison.LIKE) || TextPatterns.isPlainLike(String.valueOf(constant)))
                    ? constant
                    : null;
        }
        if (_type == DataType.BOOLEAN || isPattern || !_type.isNumeric()) {
            return _type == DataType.BOOLEAN && constant instanceof Boolean && _operator.equals(Comparison.EQUALS)
                    ? constant
                    : null;
        }
        Number number = constant instanceof String
                ? PathValue.ofString((String) constant).number()
                : constant instanceof Number ? (Number) constant : null;
        if (number == null) {
            return null;
        }
        if (_type == DataType.INT || _type == DataType.LONG) {
            return whole(number, position);
        }
        Number nearest = _type == DataType.FLOAT ? (Number) number.floatValue() : (Number) number.doubleValue();
        boolean isExact = Numbers.isSafe(number)
                && Numbers.decimal(number).compareTo(Numbers.decimal(Objects.requireNonNull(Numbers.exact(nearest))))
                        == 0;
        // The multi-stage engine would widen a FLOAT, and 0.1 is then another number.
        return isExact && !(_type == DataType.FLOAT && (_isMultiStage || nearest.doubleValue() != number.doubleValue()))
                ? number
                : null;
    }

    /** A bound with a fraction stands for the next whole number. */
    private @Nullable Number whole(Number number, int position) {
        boolean isEquality = _operator.equals(Comparison.EQUALS) || _operator.equals(Comparison.IN);
        boolean roundsUp = _operator.equals(">=")
                || _operator.equals("<")
                || (_operator.equals(Comparison.BETWEEN) && position == 0);
        Number whole = number instanceof Long || isEquality || !Numbers.isSafe(number)
                ? number
                : (Number) (long) (roundsUp ? Math.ceil(number.doubleValue()) : Math.floor(number.doubleValue()));
        return whole instanceof Long && (_type == DataType.LONG || whole.intValue() == whole.longValue())
                ? whole
                : null;
    }

    private @Nullable SqlNode ofTimes(List<Constant> constants, boolean truth) {
        long unit = _name.unitNanos() == 0 ? NANOS_PER_MILLI : _name.unitNanos();
        List<Long> times = constants.stream()
                .map(constant -> ((Instant) Objects.requireNonNull(constant._value)).toEpochMilli())
                .collect(Collectors.toList());
        if (unit == NANOS_PER_MILLI) {
            return counts(_operator, times.stream().map(BigDecimal::valueOf).collect(Collectors.toList()), truth);
        }
        if (_operator.equals(Comparison.IN)) {
            return null;
        }
        BigDecimal first = firstCount(times.get(0), unit);
        BigDecimal last = firstCount(times.get(times.size() - 1) + 1, unit).subtract(BigDecimal.ONE);
        if (_operator.equals(Comparison.EQUALS) || _operator.equals(Comparison.BETWEEN)) {
            return counts(Comparison.BETWEEN, List.of(first, last), truth);
        }
        return counts(_operator, List.of(_operator.equals(">=") || _operator.equals("<") ? first : last), truth);
    }

    /** The least count of the unit that is not before this millisecond. */
    private static BigDecimal firstCount(long millis, long unit) {
        return BigDecimal.valueOf(millis)
                .multiply(BigDecimal.valueOf(NANOS_PER_MILLI))
                .divide(BigDecimal.valueOf(unit), 0, RoundingMode.CEILING);
    }

    private @Nullable SqlNode counts(String operator, List<BigDecimal> counts, boolean truth) {
        if (counts.stream()
                .anyMatch(count ->
                        count.toBigInteger().bitLength() >= (_type == DataType.INT ? Integer.SIZE : Long.SIZE))) {
            return null;
        }
        return Comparison.toSql(
                _name.value(),
                operator,
                counts.stream()
                        .map(Sql::literal)
                        .map(count -> _isMultiStage && _type == DataType.TIMESTAMP
                                ? Sql.cast(count, SqlTypeName.TIMESTAMP)
                                : count)
                        .collect(Collectors.toList()),
                truth);
    }
}
