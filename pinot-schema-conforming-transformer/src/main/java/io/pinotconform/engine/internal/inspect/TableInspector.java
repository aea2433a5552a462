package io.pinotconform.engine.internal.inspect;

import io.pinotconform.config.internal.KeyPattern;
import io.pinotconform.config.internal.Layout;
import io.pinotconform.engine.internal.column.Column;
import io.pinotconform.engine.internal.column.Converted;
import io.pinotconform.engine.internal.column.Converter;
import io.pinotconform.engine.internal.column.Fit;
import io.pinotconform.engine.internal.column.StoredText;
import io.pinotconform.engine.internal.column.TimeText;
import io.pinotconform.engine.internal.plan.PathState;
import io.pinotconform.engine.internal.plan.Plan;
import io.pinotconform.engine.internal.plan.Verdict;
import io.pinotconform.json.JsonScanner;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Answers questions about one table from its compiled plan, without a record. Immutable. */
public final class TableInspector {
    private final Plan _plan;
    private final Map<String, Column> _columns = new HashMap<>();

    public TableInspector(Layout layout) {
        _plan = new Plan(layout);
        for (Column column : _plan.columns()) {
            _columns.put(column.name(), column);
        }
    }

    /** The paths that transform functions and filters read, other than columns. */
    public List<String> sourceFields() {
        return List.copyOf(_plan.sourceFields());
    }

    /** The column that stores a value at the path, if the value fits. It may be an extras column, or null for none. */
    public @Nullable String columnOf(String path) {
        Destination destination = follow(path);
        Column column = destination._column == null ? _plan.extrasFor(destination._verdict) : destination._column;
        return column == null ? null : column.name();
    }

    /** Whether the path is left to the indexable extras only because it has no column, so that one could be added. */
    public boolean lacksColumn(String path) {
        return follow(path)._verdict == Verdict.NO_COLUMN;
    }

    /** Why no column at the path could ever be filled, or null if one could. */
    public @Nullable String obstacleAt(String path) {
        Verdict verdict = follow(path)._verdict;
        return verdict == Verdict.NO_COLUMN || verdict == Verdict.EXACT ? null : verdict.reason();
    }

    private Destination follow(String path) {
        PathState state = _plan.states()[0];
        Column holder = null;
        boolean insidePreserved = false;
        for (String key : KeyPattern.split(path)) {
            byte[] bytes = key.getBytes(StandardCharsets.UTF_8);
            state = state.follow(bytes, 0, bytes.length);
            if (state.isDropped()) {
                return new Destination(Verdict.DROPPED, null);
            }
            Verdict moved =
                    insidePreserved ? null : state.movedAs(_plan.suffix().endsPartOf(bytes, 0, bytes.length));
            if (moved != null) {
                return new Destination(moved, null);
            }
            Column column = state.column();
            if (column != null && column.takesObjects()) {
                holder = holder == null ? column : holder;
                insidePreserved |= column.keepsMembers();
            }
        }
        Column column = state.column() == null ? holder : state.column();
        if (column != null) {
            return new Destination(Verdict.EXACT, column);
        }
        return new Destination(state.skipsStorage() ? Verdict.SKIPPED : Verdict.NO_COLUMN, null);
    }

    /** Whether the column converts this JSON value with nothing lost. False for a column that takes objects. */
    public boolean fitsExactly(String columnName, byte[] json) {
        Column column = _columns.get(columnName);
        return column != null
                && !column.takesObjects()
                && Converted.fit(Converter.of(column).convert(json)) == Fit.EXACT;
    }

    /** Whether the column would read the string as a date, as it does 20240301 with the pattern yyyyMMdd. */
    public boolean readsAsDate(String columnName, String text) {
        Column column = _columns.get(columnName);
        TimeText dates = column == null ? null : column.timeText();
        return dates != null && !dates.readings(text).isEmpty();
    }

    /** Whether the merged text index cannot store one of the string's characters. */
    public boolean textIndexAlters(String text) {
        Column column = _plan.mergedTextIndex();
        return column != null && !StoredText.keepsCharacters(text, column);
    }

    /** Whether this JSON value is moved to the unindexable extras because it would harm a JSON index. */
    public static boolean harmsJsonIndex(byte[] json) {
        JsonScanner scanner = new JsonScanner(JsonScanner.MAX_DEPTH);
        scanner.reset(json, json.length);
        scanner.skipValue(0, 0);
        return (scanner.takeFlags() & JsonScanner.HAZARD) != 0;
    }

    private static final class Destination {
        private final Verdict _verdict;
        private final @Nullable Column _column;

        Destination(Verdict verdict, @Nullable Column column) {
            _verdict = verdict;
            _column = column;
        }
    }
}
