package io.pinotconform.cli.evolve;

import io.pinotconform.cli.definition.JsonFiles;
import io.pinotconform.config.internal.Layout;
import io.pinotconform.config.internal.TableConfigs;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.pinot.spi.data.FieldSpec;
import org.apache.pinot.spi.data.readers.GenericRow;

/** Tells whether a rewritten row differs from the stored one. The order of an object's members does not count. */
final class RowChanges {
    private final List<String> _added;
    private final List<FieldSpec> _compared = new ArrayList<>();
    private final Set<String> _withoutNulls = new HashSet<>();
    private final Set<String> _json = new HashSet<>();
    private final String _mergedText;

    RowChanges(Layout layout, Set<String> storedColumns) {
        _added = Stream.concat(layout.columnPaths().keySet().stream(), layout.copiedPaths().keySet().stream())
                .filter(column -> !storedColumns.contains(column) && !layout.isDerived(column))
                .toList();
        storedColumns.stream()
                .filter(layout.schema()::hasColumn)
                .forEach(column -> _compared.add(layout.schema().getFieldSpecFor(column)));
        TableConfigs.columnsWithoutNulls(layout.tableConfig(), layout.schema())
                .forEach(column -> _withoutNulls.add(column.getName()));
        Stream.concat(
                        Stream.of(layout.indexableExtras(), layout.unindexableExtras())
                                .filter(Objects::nonNull),
                        _compared.stream().filter(column -> column.getDataType() == FieldSpec.DataType.JSON))
                .forEach(column -> _json.add(column.getName()));
        FieldSpec mergedText = layout.mergedTextIndex();
        _mergedText = mergedText == null ? "" : mergedText.getName();
    }

    /** The columns of the record that the segment lacks. */
    List<String> addedColumns() {
        return _added;
    }

    boolean differ(GenericRow stored, GenericRow rewritten) {
        for (String column : _added) {
            if (!rewritten.isNullValue(column)) {
                return true;
            }
        }
        for (FieldSpec spec : _compared) {
            String column = spec.getName();
            boolean isNull = rewritten.isNullValue(column);
            // Pinot reads no null flag back from a MAP column.
            boolean hasFlags = !_withoutNulls.contains(column) && spec.getDataType() != FieldSpec.DataType.MAP;
            if (hasFlags && isNull != stored.isNullValue(column)) {
                return true;
            }
            if (!(hasFlags && isNull) && !isSame(column, stored.getValue(column), rewritten.getValue(column))) {
                return true;
            }
        }
        return false;
    }

    private boolean isSame(String column, Object stored, Object rewritten) {
        if (Objects.deepEquals(stored, rewritten)) {
            return true;
        }
        if (stored instanceof BigDecimal one && rewritten instanceof BigDecimal other) {
            return one.compareTo(other) == 0;
        }
        if (column.equals(_mergedText) && stored instanceof Object[] one && rewritten instanceof Object[] other) {
            return new HashSet<>(Arrays.asList(one)).equals(new HashSet<>(Arrays.asList(other)));
        }
        try {
            if (stored instanceof Map) {
                // A map comes back from a segment with other types of number.
                return isSameJson(
                        JsonFiles.MAPPER.writeValueAsString(stored), JsonFiles.MAPPER.writeValueAsString(rewritten));
            }
            return _json.contains(column) && isSameJson(stored.toString(), rewritten.toString());
        } catch (IOException | NumberFormatException e) {
            return false;
        }
    }

    private static boolean isSameJson(String one, String other) throws IOException {
        return one.length() == other.length()
                && JsonFiles.MAPPER.readTree(one).equals(JsonFiles.MAPPER.readTree(other));
    }
}
