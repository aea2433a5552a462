package io.pinotconform.cli.evolve;

import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import io.pinotconform.cli.definition.BackfillMarks;
import io.pinotconform.cli.definition.StoredDefinition;
import io.pinotconform.cli.definition.TableDefinition;
import io.pinotconform.cli.output.Console;
import io.pinotconform.cli.store.RewriteCounts;
import io.pinotconform.cli.store.Table;
import io.pinotconform.cli.store.TableRewriter;
import io.pinotconform.config.internal.Layout;
import io.pinotconform.config.internal.TableConfigs;
import java.io.IOException;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/**
 * Brings a table and its rows to a new definition, in steps after each of which a query by a new column's path has the
 * same answer. The table's config records the step, so the next run finishes what a killed one began.
 */
public final class Backfill {
    private final Table _table;
    private final TableRewriter _rewriter;
    private final Console _console;

    public Backfill(Table table, TableRewriter rewriter, Console console) {
        _table = table;
        _rewriter = rewriter;
        _console = console;
    }

    /** The paths whose promotion has begun and not ended. */
    public static Set<String> unfinished(StoredDefinition definition) {
        return BackfillMarks.of(definition).all();
    }

    /** The definition as it is once no promotion is under way. */
    public static StoredDefinition settled(StoredDefinition definition) {
        return BackfillMarks.removedFrom(definition);
    }

    /** What {@link #run} would change. It changes nothing. */
    public RewriteCounts survey(StoredDefinition next) throws IOException {
        StoredDefinition target = settled(next);
        if (!target.equals(_table.stored())) {
            _rewriter.check(target);
        }
        return _rewriter.survey(target);
    }

    /** {@code next} may be the table's own definition. */
    public RewriteCounts run(StoredDefinition next) throws IOException {
        StoredDefinition target = settled(next);
        StoredDefinition current = _table.stored();
        if (target.equals(current)) {
            return _rewriter.rewriteRows();
        }
        _rewriter.check(target);
        _rewriter.checkHeap(target);
        Map<String, String> columns = columnPaths(target);
        Set<String> present = current.tableConfigs().get(0).schema().getColumnNames();
        Map<String, String> added = Maps.filterKeys(columns, column -> !present.contains(column));
        BackfillMarks found = BackfillMarks.of(current);
        Set<String> paths = Set.copyOf(columns.values());
        for (String path : Sets.difference(found.all(), paths)) {
            _console.note("An earlier run stopped before it added a column for '" + path
                    + "'. Run that command again to add it.");
        }
        BackfillMarks marks = new BackfillMarks(
                Sets.union(Sets.intersection(found.pending(), paths), Set.copyOf(added.values())),
                Sets.difference(Sets.intersection(found.backfilling(), paths), Set.copyOf(added.values())));
        if (!found.pending().isEmpty() && added.isEmpty()) {
            // The killed run may have stored its schema, and not reloaded the segments.
            _rewriter.apply(current);
        }
        if (!added.isEmpty()) {
            // From here on, whatever learns of a new column also knows that its values stay in the extras.
            _rewriter.apply(marks.on(BackfillMarks.announce(added.keySet(), current, target)));
            _table.awaitQueries();
        }
        if (!marks.pending().isEmpty()) {
            // Queries leave the new columns alone until every segment has them, with their null flags.
            _rewriter.apply(marks.on(target));
            // Every broker must read the columns before any row has its value there alone.
            _rewriter.apply(new BackfillMarks(marks.pending(), marks.all()).on(target));
            _table.awaitQueries();
        }
        _rewriter.apply(new BackfillMarks(Set.of(), marks.all()).on(target));
        RewriteCounts counts = _rewriter.rewriteRows();
        if (!marks.all().isEmpty()) {
            _rewriter.apply(BackfillMarks.NONE.on(target));
        }
        return counts;
    }

    /** The path of each column that takes values out of the extras. */
    private static Map<String, String> columnPaths(StoredDefinition definition) {
        Map<String, String> paths = new TreeMap<>();
        for (TableDefinition half : definition.tableConfigs()) {
            if (TableConfigs.hasBlock(half.tableConfig())) {
                Layout layout = half.plan().roles();
                paths.putAll(Maps.filterKeys(layout.columnPaths(), column -> !layout.isDerived(column)));
                // A copy takes nothing out. It is announced under its own name, so that no key of that name fills it.
                layout.copiedPaths().keySet().forEach(column -> paths.put(column, column));
            }
        }
        return paths;
    }
}
