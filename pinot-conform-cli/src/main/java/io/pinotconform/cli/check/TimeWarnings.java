package io.pinotconform.cli.check;

import io.pinotconform.config.TableLayout;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.collections4.ListUtils;

/** Where a record without a time would be hidden, or would beat a newer one. */
final class TimeWarnings {
    private static final String FILL_DIRECTLY = "Fill it by columnNameToJsonKeyPathMap and dateFormats";

    private TimeWarnings() {}

    /** For a half of a hybrid table. */
    static Optional<String> ofHybrid(TableLayout layout) {
        String time = layout.tableConfig().getValidationConfig().getTimeColumnName();
        String risk = "In a hybrid table, a row whose time is null vanishes from queries with null handling on, and"
                + " realtime-to-offline leaves it behind. That is every reject, and every record with a missing or bad"
                + " time. ";
        if (layout.recordTime() != null && layout.standInTimeFlag() == null) {
            return Optional.of(risk + "Add a BOOLEAN column, and name it in standInTimeField in both halves.");
        }
        if (time != null && dependsOnRecord(layout, time)) {
            return Optional.of(risk + "The time column '" + time + "' is derived. " + FILL_DIRECTLY
                    + " and set standInTimeField, or make sure that its function always gives a time.");
        }
        return Optional.empty();
    }

    /** The engine checks these columns only if records fill them, because Pinot runs functions after it. */
    static List<String> ofDerivedOrder(TableLayout layout) {
        List<String> warnings = new ArrayList<>();
        Stream.concat(layout.comparisonColumns().stream(), Stream.ofNullable(layout.dedupTimeColumn()))
                .filter(column -> dependsOnRecord(layout, column))
                .forEach(column -> warnings.add("Column '" + column + "' orders the records of one key, but is derived,"
                        + " so a record for which its function gives null is not rejected, and can beat newer ones. "
                        + FILL_DIRECTLY + ", or name the function's fields in requiredFields."));
        return warnings;
    }

    private static boolean dependsOnRecord(TableLayout layout, String column) {
        return layout.isDerived(column)
                && ListUtils.emptyIfNull(layout.ingestionConfig().getTransformConfigs()).stream()
                        .noneMatch(transform -> column.equals(transform.getColumnName())
                                && "now()".equalsIgnoreCase(transform.getTransformFunction()));
    }
}
