package io.pinotconform.cli.check;

import io.pinotconform.config.internal.ArrayPaths;
import io.pinotconform.config.internal.Layout;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** What a table alone shows about columns whose paths lie inside arrays, and which would so stay empty. */
public final class ArrayColumns {
    private static final String FIX = "name a multi-value column in columnsFromArrays";

    private ArrayColumns() {}

    static List<String> warnings(Layout layout) {
        List<String> warnings = new ArrayList<>();
        layout.columnPaths()
                .forEach((column, path) -> evidence(layout, column, path)
                        .ifPresent(why -> warnings.add("Column '" + column + "' stays empty if '" + path
                                + "' lies inside an array, as it seems to: " + why + ". To copy its values, " + FIX
                                + ".")));
        return warnings;
    }

    /** About multi-value columns below an object, which only the data could tell from an array of objects. */
    public static Optional<String> note(Layout layout) {
        List<String> columns = layout.columnPaths().entrySet().stream()
                .filter(column -> isMultiValue(layout, column.getKey())
                        && !layout.isDerived(column.getKey())
                        && column.getValue().contains(".")
                        && evidence(layout, column.getKey(), column.getValue()).isEmpty())
                .map(Map.Entry::getKey)
                .toList();
        return columns.isEmpty()
                ? Optional.empty()
                : Optional.of("The multi-value columns " + columns + " take an array at their own path, and stay empty"
                        + " if that path lies inside an array of objects. For such a path, " + FIX
                        + ". The drift command tells which from the data.");
    }

    private static Optional<String> evidence(Layout layout, String column, String path) {
        if (layout.isDerived(column)) {
            return Optional.empty();
        }
        if (ArrayPaths.hasSubscript(path)) {
            return Optional.of("it has brackets, which are read as part of a key");
        }
        if (layout.copiedPaths().containsValue(path)) {
            return Optional.of("columnsFromArrays has the same path");
        }
        return layout.columnPaths().entrySet().stream()
                .filter(other -> path.startsWith(other.getValue() + ".") && isMultiValue(layout, other.getKey()))
                .map(other -> "'" + other.getValue() + "' has a multi-value column")
                .findFirst();
    }

    private static boolean isMultiValue(Layout layout, String column) {
        return !layout.schema().getFieldSpecFor(column).isSingleValueField();
    }
}
