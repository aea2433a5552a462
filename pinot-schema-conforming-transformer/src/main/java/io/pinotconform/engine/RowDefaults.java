package io.pinotconform.engine;

import io.pinotconform.config.TableLayout;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.pinot.spi.data.ComplexFieldSpec;
import org.apache.pinot.spi.data.readers.GenericRow;

/** What every row gets, whatever its record holds. Immutable. */
final class RowDefaults {
    private static final String STAND_IN_KEY = "null";

    /**
     * Pinot cannot build a segment in which a MAP column has no key at all, and its own default for a null is the empty
     * map. So a null MAP column gets a map of one entry behind its null flag.
     */
    private final List<Map.Entry<String, Object>> _nullMaps = new ArrayList<>();

    RowDefaults(TableLayout layout, List<Column> columns) {
        for (Column column : columns) {
            // A function would take the stand-in for a value.
            if (column.isMap() && !column.isDerived() && !column.isSource()) {
                ComplexFieldSpec map = (ComplexFieldSpec) layout.schema().getFieldSpecFor(column.name());
                Object value =
                        map.getChildFieldSpec(ComplexFieldSpec.VALUE_FIELD).getDefaultNullValue();
                _nullMaps.add(Map.entry(column.name(), Map.of(STAND_IN_KEY, value)));
            }
        }
    }

    /** Pinot reads no null flag back from a MAP column, so no record may store a map that looks like a default. */
    static boolean meansNull(Map<?, ?> map) {
        return map.isEmpty() || (map.size() == 1 && map.containsKey(STAND_IN_KEY));
    }

    void addTo(GenericRow row) {
        for (int i = 0; i < _nullMaps.size(); i++) {
            Map.Entry<String, Object> map = _nullMaps.get(i);
            if (row.getValue(map.getKey()) == null) {
                row.putDefaultNullValue(map.getKey(), map.getValue());
            }
        }
    }
}
