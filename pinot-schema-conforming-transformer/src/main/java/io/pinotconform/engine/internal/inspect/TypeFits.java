package io.pinotconform.engine.internal.inspect;

import io.pinotconform.engine.internal.column.Column;
import io.pinotconform.engine.internal.column.Converted;
import io.pinotconform.engine.internal.column.Converter;
import io.pinotconform.engine.internal.column.Fit;
import io.pinotconform.engine.internal.column.ValueWriter;
import io.pinotconform.json.JsonText;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.util.EnumMap;
import java.util.Map;
import org.apache.pinot.spi.data.FieldSpec.DataType;
import org.jspecify.annotations.Nullable;

/**
 * Says how a number or a boolean fits a column type, before there is a table. Each method takes the value's text, as
 * JSON writes it. It belongs to one thread.
 */
public final class TypeFits {
    /** The most values that one cell of a multi-value column takes. */
    public static final int MAX_VALUES = Column.MAX_VALUES;

    private final Map<DataType, Converter> _converters = new EnumMap<>(DataType.class);
    private final ValueWriter _writer = new ValueWriter(1);

    /** Whether a column of the type gets a value, even a rounded one. */
    public boolean fills(DataType type, String literal) {
        return convert(type, literal) != null;
    }

    /** Whether a column of the type holds the value with nothing lost. */
    public boolean fitsExactly(DataType type, String literal) {
        return Converted.fit(convert(type, literal)) == Fit.EXACT;
    }

    /** Whether restore prints the stored value as this same text. A DOUBLE column does for 1.5, but not for 1.50. */
    public boolean printsBack(DataType type, String literal) {
        Object result = convert(type, literal);
        if (Converted.fit(result) != Fit.EXACT) {
            return false;
        }
        // Pinot strips a decimal's trailing zeros when it stores it.
        return literal.equals(
                result instanceof BigDecimal
                        ? ((BigDecimal) result).stripTrailingZeros().toPlainString()
                        : _writer.write(result).toString());
    }

    private @Nullable Object convert(DataType type, String literal) {
        boolean isBoolean = literal.equals("true") || literal.equals("false");
        boolean mayBeNumber = !literal.isEmpty() && (literal.charAt(0) == '-' || JsonText.isDigit(literal.charAt(0)));
        if (!isBoolean && !mayBeNumber) {
            return null;
        }
        Converter converter = _converters.computeIfAbsent(type, Converter::ofLiterals);
        byte[] bytes = literal.getBytes(StandardCharsets.ISO_8859_1);
        return converter == null ? null : converter.convert(bytes, 0, bytes.length, 0);
    }
}
