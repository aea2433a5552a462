package io.pinotconform.cli.check;

import io.pinotconform.config.internal.Layout;
import io.pinotconform.engine.internal.inspect.FunctionChanges;
import java.util.List;
import java.util.Objects;
import org.apache.pinot.segment.local.utils.TableConfigUtils;
import org.apache.pinot.spi.data.ComplexFieldSpec;
import org.apache.pinot.spi.data.FieldSpec;
import org.jspecify.annotations.Nullable;

/** What a change does to stored rows, as they are, after a reload, or after a minion task has written them again. */
final class Changes {
    private static final String ADD_ANOTHER = " Leave it as it was, and add a column under another name.";

    private final StoredTable _before;
    private final StoredTable _after;
    private final List<Finding> _findings;

    Changes(StoredTable before, StoredTable after, List<Finding> findings) {
        _before = before;
        _after = after;
        _findings = findings;
    }

    void run(boolean withIndexes) {
        _before.layout().schema().getAllFieldSpecs().forEach(this::checkColumn);
        checkNulls();
        checkTable();
        if (withIndexes) {
            _after.unreadableColumns().stream()
                    .filter(column -> _before.layout().schema().hasColumn(column)
                            && !_before.unreadableColumns().contains(column))
                    .forEach(column -> problem("Column '" + column + "' loses its forward index at the next reload, and"
                            + " restore reads that. Keep it enabled."));
        }
    }

    private void checkColumn(FieldSpec old) {
        String name = old.getName();
        String column = "Column '" + name + "' ";
        FieldSpec now = _after.layout().schema().getFieldSpecFor(name);
        boolean restored = _before.isRestored(old);
        if (now == null) {
            if (restored && isDropped(_before.layout().columnPaths().get(name))) {
                warning(column + "is gone, and its path is dropped. Stored rows restore without it, but a controller"
                        + " accepts that only if forced.");
            } else if (restored) {
                problem(column + "is gone, but stored rows hold " + _before.role(name)
                        + " there. Keep it in the schema.");
            } else {
                warning(column
                        + "is gone. Stored rows restore as before, but a controller accepts that only if forced.");
            }
            return;
        }
        if (!_before.role(name).equals(_after.role(name))) {
            problem(column + "was " + _before.role(name) + " and is now " + _after.role(name)
                    + ", so stored rows would restore wrongly." + ADD_ANOTHER);
        } else if (restored) {
            checkSpelling(name);
        }
        if (!type(old).equals(type(now))) {
            String change = column + "was " + type(old) + " and is now " + type(now);
            if (restored && !type(old).replace("INT", "LONG").equals(type(now))) {
                problem(change + ", so stored values would be converted or misread." + ADD_ANOTHER);
            } else {
                warning(change + ". Stored rows restore as before, but a controller accepts it only if forced."
                        + ADD_ANOTHER);
            }
        } else if (restored
                && _after.layout().storedLength(now) < _before.layout().storedLength(old)) {
            problem(column + "now takes only " + _after.layout().storedLength(now) + " characters, so a minion task"
                    + " would cut stored values. Keep its maxLength and maxLengthExceedStrategy.");
        }
    }

    /** A row that has its column's usual spelling does not store it. */
    private void checkSpelling(String column) {
        String before = _before.spelling(column);
        String after = _after.spelling(column);
        if (!before.equals(after)) {
            problem("Column '" + column + "' was spelt " + before + " and is now spelt "
                    + after + ", so stored rows would restore with other keys. Leave its"
                    + " entry in columnKeySpellings as it was: keepKeySpelling keeps every other spelling too.");
        }
    }

    private boolean isDropped(@Nullable String path) {
        return path != null && _after.layout().config().drops(path);
    }

    private void checkNulls() {
        List<String> before = _before.columnsThatRestoreDefaults();
        List<String> after = _after.columnsThatRestoreDefaults();
        List<String> lost =
                after.stream().filter(column -> !before.contains(column)).toList();
        if (!lost.isEmpty()) {
            problem("Stored rows would restore with Pinot's default in " + lost + ", which lack null handling." + " "
                    + Warnings.STORE_NULLS);
        }
        List<String> gained = before.stream()
                .filter(column ->
                        !after.contains(column) && _after.layout().schema().hasColumn(column))
                .toList();
        if (!gained.isEmpty()) {
            warning("Rows stored without null handling keep Pinot's default in " + gained + ", and restore with it."
                    + " To fix them, ingest their records again.");
        }
    }

    private void checkTable() {
        Layout before = _before.layout();
        Layout after = _after.layout();
        if (before.tableConfig().getTableType() == after.tableConfig().getTableType()) {
            TableConfigUtils.validateBackwardCompatibility(after.tableConfig(), before.tableConfig())
                    .forEach(change -> problem("Pinot refuses the change. Undo it, or make a new table: " + change));
        }
        if (_after.hasTasks() && _after.filter() != null && !Objects.equals(_after.filter(), _before.filter())) {
            warning("The filter is new, and minion tasks delete the stored rows that it matches."
                    + " Make sure that it matches"
                    + " none that you want to keep.");
        }
        LostRules.between(before.config(), after.config())
                .forEach(change -> _findings.add(LostRules.warningOf(change)));
        if (after.config().hasSecrets()) {
            FunctionChanges.hiddenFromScrub(before, after)
                    .forEach((column, paths) -> problem("Column '" + column + "' was computed from " + paths
                            + ", which a new pattern reaches, and its new function would hide that from a scrub. Remove"
                            + " the column, or first rewrite with the old function and the pattern, under"
                            + " fieldPathsToHash if the function names the path."));
        }
        String time = after.tableConfig().getValidationConfig().getTimeColumnName();
        if (time != null
                && !time.equals(before.tableConfig().getValidationConfig().getTimeColumnName())) {
            warning("The time column is now '" + time + "', whose stored values were never checked as times. Make sure"
                    + " that they are valid before a minion task runs.");
        }
    }

    private static String type(FieldSpec column) {
        FieldSpec value =
                column instanceof ComplexFieldSpec map ? map.getChildFieldSpec(ComplexFieldSpec.VALUE_FIELD) : null;
        return (column.isSingleValueField() ? "" : "multi-value ")
                + column.getDataType()
                + (value == null ? "" : " of " + type(value));
    }

    private void problem(String message) {
        _findings.add(Finding.problem(message));
    }

    private void warning(String message) {
        _findings.add(Finding.warning(message));
    }
}
