package io.pinotconform.cli.suggest;

import io.pinotconform.config.internal.NumberNotation;
import java.util.List;
import org.apache.pinot.spi.data.FieldSpec.DataType;
import org.jspecify.annotations.Nullable;

/**
 * A column for a path, and why.
 *
 * @param spelling the keys as which the path is most often written, or none
 * @param nullMarkers the sampled words for a missing value, which are to be NULL in queries
 * @param timeFormat Pinot's format if this is the table's time column
 * @param datePatterns its entry in {@code dateFormats}, or none
 * @param notation its entry in {@code numberFormats}
 * @param fitting how many of the sampled values it takes, or 0 if the user gave its type
 * @param caveat what the user must know to trust its answers, as a sentence that names the path
 */
public record ColumnChoice(
        String name,
        String path,
        List<String> spelling,
        DataType type,
        boolean multiValue,
        List<String> nullMarkers,
        Storage storage,
        @Nullable String timeFormat,
        List<String> datePatterns,
        String reason,
        @Nullable NumberNotation notation,
        long fitting,
        @Nullable String caveat) {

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
