package io.pinotconform.engine.internal.stored;

import io.pinotconform.config.internal.BlockOptions;
import io.pinotconform.config.internal.Layout;
import io.pinotconform.config.internal.TableConfigs;
import io.pinotconform.engine.internal.column.JsonViews;
import io.pinotconform.engine.internal.column.StoredJson;
import io.pinotconform.engine.internal.plan.Plan;
import io.pinotconform.json.JsonText;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.pinot.spi.data.FieldSpec;
import org.apache.pinot.spi.data.Schema;
import org.apache.pinot.spi.data.readers.GenericRow;
import org.apache.pinot.spi.stream.StreamDataDecoderImpl;
import org.apache.pinot.spi.utils.JsonUtils;
import org.apache.pinot.spi.utils.TimestampIndexUtils;
import org.jspecify.annotations.Nullable;

/** Recognises rows that are conformed already, so that none is conformed twice. It belongs to one thread. */
public final class StoredRows {
    private final BlockOptions _config;
    private final boolean _mayLackExtras;
    private final @Nullable Plan _plan;
    private final @Nullable StoredSources _sources;
    private final List<FieldSpec> _nullable = new ArrayList<>();

    /** On the decoder and reader routes Pinot gives the enricher no schema, and the layout is null. */
    public StoredRows(BlockOptions config, @Nullable Layout layout) {
        Plan plan = layout == null ? null : new Plan(layout);
        _config = config;
        _mayLackExtras = config.storage().hasBuiltInRows() || !config.storage().enableIndexableExtras();
        _plan = plan;
        _sources = plan == null ? null : new StoredSources(plan);
        if (layout != null) {
            _nullable.addAll(layout.schema().getAllFieldSpecs());
            _nullable.removeAll(TableConfigs.columnsWithoutNulls(layout.tableConfig(), layout.schema()));
        }
    }

    /** Whether the engine has just filled the row. */
    public boolean isFresh(GenericRow row) {
        return JsonViews.isOurs(row.getValue(_config.indexableExtrasField()));
    }

    /**
     * Whether the row is as the pipeline leaves a conformed one: its extras are text, and each column has a value or a
     * null flag. No decoder or reader of raw records sets such a flag.
     */
    public boolean hasLeftPipeline(GenericRow row) {
        if (!isObjectText(row.getValue(_config.indexableExtrasField()))) {
            return false;
        }
        if (_plan == null || row.hasNullValues()) {
            return row.hasNullValues();
        }
        Plan plan = _plan;
        Schema schema = plan.layout().schema();
        return schema.getPhysicalColumnNames().stream()
                        .allMatch(name ->
                                row.getValue(name) instanceof Object[] || isStoredValue(name, row.getValue(name)))
                && row.getFieldToValueMap().keySet().stream()
                        .allMatch(key -> schema.hasColumn(key)
                                || plan.sourceFields().contains(key)
                                || plan.layout().isDerived(key)
                                || StreamDataDecoderImpl.isSpecialKeyType(key)
                                // Pinot's own marks, the columns of a timestamp index, and our probe.
                                || key.startsWith("$"));
    }

    /**
     * Whether a row of columns alone has a value that conforming would move or copy: one under a name that is not its
     * column's path, or a stored boolean in a table whose rows need have no extras.
     */
    public boolean mayBeStoredWithoutExtras(GenericRow row) {
        if (_plan == null) {
            return false;
        }
        Layout layout = _plan.layout();
        return row.getFieldToValueMap().keySet().stream().anyMatch(name -> {
            FieldSpec column = layout.schema().getFieldSpecFor(name);
            return column != null
                    && (!name.equals(layout.columnPaths().get(name))
                            || (_mayLackExtras && column.getDataType() == FieldSpec.DataType.BOOLEAN));
        });
    }

    /**
     * The columns that hold their default in a row that has lost its null flags, so that each may be null or not. The
     * loss shows in the plugin's own JSON columns, which never hold the text {@code null}.
     */
    public List<String> mayHaveLostNulls(GenericRow row) {
        if (_plan == null || row.hasNullValues()) {
            return List.of();
        }
        List<String> defaults = _nullable.stream()
                .filter(column -> Objects.deepEquals(
                        row.getValue(column.getName()),
                        column.isSingleValueField()
                                ? column.getDefaultNullValue()
                                : new Object[] {column.getDefaultNullValue()}))
                .map(FieldSpec::getName)
                .collect(Collectors.toList());
        boolean showsLoss =
                defaults.removeAll(List.of(_config.unindexableExtrasField(), _config.rejectedRecordField()));
        return showsLoss ? defaults : List.of();
    }

    /** The row that a stored row's record would give today. Null if that cannot be told. */
    public @Nullable GenericRow ingestAgain(GenericRow row) {
        return _sources == null ? null : _sources.ingestAgain(row);
    }

    /** Whether each key is a column, or one that Pinot adds for a timestamp index. */
    public boolean hasOnlyColumns(GenericRow row, @Nullable Set<String> columns) {
        Set<String> keys = row.getFieldToValueMap().keySet();
        return columns == null
                ? !keys.contains(StreamDataDecoderImpl.RECORD_SERIALIZED_VALUE_SIZE_KEY)
                : keys.stream().allMatch(key -> columns.contains(key) || isOfTimestampIndex(key));
    }

    private static boolean isOfTimestampIndex(String key) {
        return !key.isEmpty() && TimestampIndexUtils.isValidColumnWithGranularity(key);
    }

    /** Whether the row has null flags, or the text of a JSON object in an extras column. */
    public boolean hasStoredMarks(GenericRow row) {
        return row.hasNullValues()
                || isObjectText(row.getValue(_config.indexableExtrasField()))
                || isObjectText(row.getValue(_config.unindexableExtrasField()));
    }

    private static boolean isObjectText(@Nullable Object value) {
        return value instanceof String && ((String) value).startsWith("{") && JsonText.isJson((String) value);
    }

    /** Whether each value of a known column has the Java type and a length that a segment would give. */
    public boolean hasStoredValues(GenericRow row) {
        return row.getFieldToValueMap().entrySet().stream()
                .allMatch(field -> isStoredValue(field.getKey(), field.getValue()));
    }

    private boolean isStoredValue(String name, @Nullable Object value) {
        if (name.equals(_config.indexableExtrasField())) {
            return "null".equals(value) || isObjectText(value);
        }
        FieldSpec column = _plan == null ? null : _plan.layout().schema().getFieldSpecFor(name);
        if (_plan == null || column == null) {
            return true;
        }
        if (!column.isSingleValueField()) {
            return value instanceof Object[] && value.getClass() != Object[].class;
        }
        if (value instanceof String
                && ((String) value).length() > _plan.layout().storedLength(column)) {
            return false;
        }
        return column.getDataType() == FieldSpec.DataType.MAP
                ? value instanceof Map
                : column.getDefaultNullValue().getClass().isInstance(value);
    }

    /** Whether conforming the row as a record would change no column. True if there is no plan to tell. */
    public boolean conformsToItself(GenericRow row) {
        return _sources == null || _sources.conformsToItself(row);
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
        FieldSpec spec = _plan == null ? null : _plan.layout().schema().getFieldSpecFor(column);
        if (spec != null) {
            return spec.getDataType() == FieldSpec.DataType.JSON && wouldBeRewritten(text);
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
