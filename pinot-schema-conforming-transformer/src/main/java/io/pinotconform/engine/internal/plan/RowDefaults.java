package io.pinotconform.engine.internal.plan;

import io.pinotconform.config.ConfigException;
import io.pinotconform.config.internal.Layout;
import io.pinotconform.engine.internal.column.Column;
import io.pinotconform.engine.internal.column.Converted;
import io.pinotconform.engine.internal.column.Converter;
import io.pinotconform.engine.internal.column.Fit;
import io.pinotconform.engine.internal.column.JsonViews;
import io.pinotconform.engine.internal.column.NullMaps;
import io.pinotconform.engine.internal.column.StoredJson;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.pinot.spi.data.ComplexFieldSpec;
import org.apache.pinot.spi.data.FieldSpec;
import org.apache.pinot.spi.data.readers.GenericRow;
import org.jspecify.annotations.Nullable;

/** What every row gets, whatever its record holds. Immutable. */
public final class RowDefaults {
    private final List<Map.Entry<String, Object>> _nullMaps = new ArrayList<>();

    private final List<Map.Entry<String, Object>> _constants = new ArrayList<>();

    RowDefaults(Layout layout, List<Column> columns, Set<String> sources) {
        List<String> problems = new ArrayList<>();
        layout.config().policies().staticValues().forEach((name, json) -> {
            FieldSpec spec = layout.schema().getFieldSpecFor(name);
            Object value = constant(new Column(0, spec, layout, sources.contains(name)), json);
            if (value == null) {
                problems.add("The static value of column '" + name + "' does not fit its type, " + spec.getDataType()
                        + ", or its maxLength. Correct it in staticValues.");
            } else {
                _constants.add(Map.entry(name, value));
            }
        });
        if (!problems.isEmpty()) {
            throw new ConfigException(problems);
        }
        if (!layout.config().storage().enableIndexableExtras()) {
            // It marks the row as conformed, whether the table stores it or not.
            _constants.add(Map.entry(layout.config().indexableExtrasField(), StoredJson.EMPTY_OBJECT));
        }
        for (Column column : columns) {
            // A function would take the stand-in for a value.
            if (column.isMap() && !column.isDerived() && !column.isSource()) {
                ComplexFieldSpec map = (ComplexFieldSpec) layout.schema().getFieldSpecFor(column.name());
                _nullMaps.add(Map.entry(column.name(), NullMaps.standIn(map)));
            }
        }
    }

    private static @Nullable Object constant(Column column, String json) {
        if (column.isJson() && !json.equals("null")) {
            return column.isSource() ? JsonViews.ofColumn(json) : new StoredJson(json);
        }
        Object result = column.isMap() || column.isJson()
                ? null
                : Converter.of(column).convert(json.getBytes(StandardCharsets.UTF_8));
        boolean isCut = Converted.fit(result) == Fit.APPROXIMATE && column.valueType() == FieldSpec.DataType.STRING;
        return isCut ? null : Converted.value(result);
    }

    public void addTo(GenericRow row) {
        for (int i = 0; i < _constants.size(); i++) {
            row.putValue(_constants.get(i).getKey(), _constants.get(i).getValue());
        }
        addNullMapsTo(row);
    }

    public void addNullMapsTo(GenericRow row) {
        for (int i = 0; i < _nullMaps.size(); i++) {
            Map.Entry<String, Object> map = _nullMaps.get(i);
            if (row.getValue(map.getKey()) == null) {
                row.putDefaultNullValue(map.getKey(), map.getValue());
            }
        }
    }
}
