package io.pinotconform.query;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.DecimalNode;
import com.fasterxml.jackson.databind.node.NullNode;
import io.pinotconform.engine.internal.path.Numbers;
import io.pinotconform.engine.internal.path.PathPredicate;
import io.pinotconform.engine.internal.path.PathValue;
import java.math.BigDecimal;
import java.time.Instant;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlIntervalLiteral;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNumericLiteral;
import org.apache.calcite.sql.SqlUnknownLiteral;
import org.apache.pinot.common.request.Expression;
import org.apache.pinot.common.utils.request.RequestUtils;
import org.apache.pinot.spi.data.FieldSpec.DataType;
import org.apache.pinot.spi.utils.BytesUtils;
import org.apache.pinot.spi.utils.JsonUtils;
import org.apache.pinot.sql.parsers.rewriter.CompileTimeFunctionsInvoker;
import org.jspecify.annotations.Nullable;

/** The value of an expression that names no column: a string, a boolean, a number, a time or NULL. */
final class Constant {
    /** An {@link Instant} for a time, and a Long or a BigDecimal for a number. */
    final @Nullable Object _value;

    private Constant(@Nullable Object value) {
        _value = value;
    }

    /** Null unless it can be worked out now. */
    static @Nullable Constant of(SqlNode node, Types types) {
        if (node instanceof SqlLiteral) {
            return ofLiteral((SqlLiteral) node);
        }
        if (!(node instanceof SqlCall)
                || Sql.has(
                        node,
                        part -> part instanceof SqlIdentifier
                                || Sql.isQuery(part)
                                || part instanceof SqlIntervalLiteral)) {
            return null;
        }
        boolean isTime = types.isTime(node);
        if (isTime && node.getKind() == SqlKind.CAST) {
            Constant text = of(Sql.operand(node, 0), types);
            if (text != null && text.asTime(false) != text) {
                return text.asTime(false);
            }
        }
        Expression folded;
        try {
            folded = CompileTimeFunctionsInvoker.invokeCompileTimeFunctionExpression(SqlPrinter.toPinot(node));
        } catch (RuntimeException e) {
            // It may be SQL for the multi-stage engine, which also reports any fault.
            return null;
        }
        Object value = folded.isSetLiteral() ? RequestUtils.getLiteralValue(folded.getLiteral()) : folded;
        if (value instanceof Number) {
            return new Constant(
                    isTime ? Instant.ofEpochMilli(((Number) value).longValue()) : Numbers.exact((Number) value));
        }
        return value == null || value instanceof String || value instanceof Boolean
                ? new Constant(value)
                : value instanceof byte[] ? new Constant(BytesUtils.toHexString((byte[]) value)) : null;
    }

    private static @Nullable Constant ofLiteral(SqlLiteral literal) {
        if (literal instanceof SqlNumericLiteral) {
            return new Constant(PathValue.ofString(String.valueOf(literal.bigDecimalValue()))
                    .number());
        }
        if (literal instanceof SqlUnknownLiteral) {
            Instant time = PathValue.ofString(String.valueOf(literal.toValue())).isoTime();
            return time == null ? null : new Constant(time);
        }
        switch (literal.getTypeName()) {
            case NULL:
                return new Constant(null);
            case BOOLEAN:
                return new Constant(literal.getValue());
            case CHAR:
                return new Constant(literal.toValue());
            case BINARY:
                return new Constant(BytesUtils.toHexString(literal.getValueAs(byte[].class)));
            default:
                return null;
        }
    }

    @Nullable
    DataType type() {
        if (_value instanceof Number) {
            return !(_value instanceof Long)
                    ? DataType.DOUBLE
                    : ((Long) _value).intValue() == (Long) _value ? DataType.INT : DataType.LONG;
        }
        return _value == null
                ? null
                : _value instanceof Instant
                        ? DataType.TIMESTAMP
                        : _value instanceof Boolean ? DataType.BOOLEAN : DataType.STRING;
    }

    /** What it means beside a path, whose column has this type if it has one. */
    Constant besidePath(boolean isRange, @Nullable DataType column, boolean holdsTimes) {
        PathValue value = PathValue.ofSql(_value instanceof Instant ? null : _value);
        if (value != null && column == DataType.BOOLEAN && value.flag() != null) {
            return new Constant(value.flag());
        }
        Number number = value != null && (isRange || column == DataType.TIMESTAMP) ? value.number() : null;
        return (number == null ? this : new Constant(number)).asTime(holdsTimes);
    }

    private Constant asTime(boolean takesNumbers) {
        PathValue value =
                _value instanceof String || (takesNumbers && _value instanceof Number) ? PathValue.ofSql(_value) : null;
        Long time = value == null || (_value instanceof String && value.isoTime() == null) ? null : value.time();
        return time == null ? this : new Constant(Instant.ofEpochMilli(time));
    }

    /** As an operand of {@code conformTest}. */
    JsonNode toJson() {
        return _value instanceof Instant
                ? JsonUtils.newObjectNode().put(PathPredicate.TIME, ((Instant) _value).toEpochMilli())
                : _value instanceof BigDecimal
                        ? DecimalNode.valueOf((BigDecimal) _value)
                        : _value == null ? NullNode.getInstance() : JsonUtils.objectToJsonNode(_value);
    }
}
