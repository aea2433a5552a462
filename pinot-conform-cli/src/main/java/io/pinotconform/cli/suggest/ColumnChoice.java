package io.pinotconform.cli.suggest;

import java.util.List;
import org.apache.pinot.spi.data.FieldSpec.DataType;
import org.jspecify.annotations.Nullable;

/**
 * A column for a path, and why.
 *
 * @param spelling the keys as which the path is most often written, or none
 * @param maxLength for a STRING column, or else 0
 * @param timeFormat Pinot's format if this is the table's time column
 * @param datePatterns its entry in {@code dateFormats}, or none
 */
public record ColumnChoice(
        String name,
        String path,
        List<String> spelling,
        DataType type,
        boolean multiValue,
        int maxLength,
        Storage storage,
        @Nullable String timeFormat,
        List<String> datePatterns,
        String reason) {
    /** How the column is stored and indexed. */
    public enum Storage {
        DICTIONARY,
        INVERTED,
        RAW,
        TEXT,
        RAW_TEXT,
        RANGE
    }

    public String typeName() {
        return type + (multiValue ? "[]" : "");
    }
}
