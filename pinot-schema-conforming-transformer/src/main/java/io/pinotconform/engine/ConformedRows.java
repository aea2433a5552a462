package io.pinotconform.engine;

import io.pinotconform.config.ConformConfig;
import io.pinotconform.config.TableLayout;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.apache.pinot.spi.data.FieldSpec;
import org.apache.pinot.spi.data.readers.GenericRow;
import org.apache.pinot.spi.stream.StreamDataDecoderImpl;
import org.apache.pinot.spi.utils.JsonUtils;
import org.jspecify.annotations.Nullable;

/** Recognises rows that are conformed already, so that none is conformed twice. It belongs to one thread. */
public final class ConformedRows {
    private final ConformConfig _config;
    private final boolean _mayLackExtras;
    private final @Nullable TableLayout _layout;
    private final @Nullable StoredSources _sources;

    /** On the decoder and reader routes Pinot gives the enricher no schema, and the plan is null. */
    public ConformedRows(ConformConfig config, @Nullable ConformPlan plan) {
        _config = config;
        _mayLackExtras = config.storage().hasBuiltInRows() || !config.storage().enableIndexableExtras();
        _layout = plan == null ? null : plan.layout();
        _sources = plan == null ? null : new StoredSources(plan);
    }

    /** Whether a {@link Conformer} has just filled the row. */
    public boolean isFresh(GenericRow row) {
        return JsonViews.isOurs(row.getValue(_config.indexableExtrasField()));
    }

    /**
     * Whether the row was read back from a segment: it has only columns, and a JSON object in the indexable extras.
     * {@code columns} may be null if they are not known.
     */
    public boolean isStored(GenericRow row, @Nullable Set<String> columns) {
        Object extras = row.getValue(_config.indexableExtrasField());
        boolean hasExtras =
                extras instanceof String && ((String) extras).startsWith("{") && JsonText.isJson((String) extras);
        if (!hasExtras && !_mayLackExtras) {
            return false;
        }
        Set<String> keys = row.getFieldToValueMap().keySet();
        boolean hasOnlyColumns = columns == null
                ? !keys.contains(StreamDataDecoderImpl.RECORD_SERIALIZED_VALUE_SIZE_KEY)
                : columns.containsAll(keys);
        return hasOnlyColumns && (hasExtras || ((extras == null || extras.equals("null")) && hasStoredTypes(row)));
    }

    /** Without extras to go by, a stored row is told from a record by the Java types of its values. */
    private boolean hasStoredTypes(GenericRow row) {
        TableLayout layout = _layout;
        return layout == null
                || row.getFieldToValueMap().entrySet().stream().allMatch(field -> {
                    FieldSpec column = layout.schema().getFieldSpecFor(field.getKey());
                    Object value = field.getValue();
                    if (!column.isSingleValueField()) {
                        return value instanceof Object[] && value.getClass() != Object[].class;
                    }
                    return column.getDataType() == FieldSpec.DataType.MAP
                            ? value instanceof Map
                            : column.getDefaultNullValue().getClass().isInstance(value);
                });
    }

    /**
     * Readies a stored row for the rest of the pipeline. Filters and functions see what they saw at ingestion, as far
     * as that is known, and JSON is wrapped again, so that Pinot does not parse and rewrite it.
     */
    public void protect(GenericRow row) {
        Map<String, Object> stored = new HashMap<>(row.getFieldToValueMap());
        if (_sources == null) {
            StoredSources.clearStandardDefaults(row);
        } else {
            _sources.putBack(row);
        }
        stored.forEach((column, value) -> {
            boolean isStoredText = value instanceof String && value.equals(row.getValue(column));
            if (isStoredText && !row.isNullValue(column) && needsProtection(column, (String) value)) {
                row.putValue(column, new StoredJson((String) value));
            }
        });
    }

    private boolean needsProtection(String column, String text) {
        if (column.equals(_config.indexableExtrasField())
                || column.equals(_config.unindexableExtrasField())
                || column.equals(_config.rejectedRecordField())) {
            return true;
        }
        // A transform function cannot read a wrapped value, so other columns are wrapped only where it matters.
        if (_layout != null) {
            return _layout.schema().getFieldSpecFor(column).getDataType() == FieldSpec.DataType.JSON
                    && wouldBeRewritten(text);
        }
        // Without the schema a JSON column is known by its text. A STRING column stores the same text, wrapped or not.
        // A bare number is left alone: it is far more often a STRING column's text, which a filter may compare.
        return (text.startsWith("{") || text.startsWith("[") || text.startsWith("\""))
                && JsonText.isCompactJson(text)
                && wouldBeRewritten(text);
    }

    private static boolean wouldBeRewritten(String json) {
        try {
            return !JsonUtils.stringToJsonNodeWithBigDecimal(json).toString().equals(json);
        } catch (IOException | NumberFormatException e) {
            return true;
        }
    }
}
