package io.pinotconform.cli.evolve;

import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import io.pinotconform.cli.definition.PendingPaths;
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
 * Brings a table and its rows to a new definition, during which no query changes its answer. The table's config
 * records that it has begun, so the next run finishes what a killed one left.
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

    /** What {@link #run} would change. It changes nothing. */
    public RewriteCounts survey(StoredDefinition next) throws IOException {
        StoredDefinition target = PendingPaths.settled(next);
        if (!target.equals(_table.stored())) {
            _rewriter.check(target);
        }
        return _rewriter.survey(target);
    }

    /** {@code next} may be the table's own definition. */
    public RewriteCounts run(StoredDefinition next) throws IOException {
        StoredDefinition target = PendingPaths.settled(next);
        StoredDefinition current = _table.stored();
        if (target.equals(current)) {
            return _rewriter.rewriteRows();
        }
        _rewriter.check(target);
        _rewriter.checkHeap(target);
        Map<String, String> columns = columnPaths(target);
        Set<String> present = current.tableConfigs().get(0).schema().getColumnNames();
        Map<String, String> added = Maps.filterKeys(columns, column -> !present.contains(column));
        Set<String> found = PendingPaths.of(current);
        Set<String> paths = Set.copyOf(columns.values());
        for (String path : Sets.difference(found, paths)) {
            _console.note("An earlier run stopped before it added a column for '" + path
                    + "'. Run that command again to add it.");
        }
        Set<String> pending = Sets.union(Sets.intersection(found, paths), Set.copyOf(added.values()));
        if (!added.isEmpty()) {
            // Pinot stores a schema and a table config apart, and no row may be stored with a column and not its
            // options.
            _rewriter.apply(PendingPaths.with(pending, PendingPaths.announce(added.keySet(), current, target)));
        }
        _rewriter.apply(PendingPaths.with(pending, target));
        RewriteCounts counts = _rewriter.rewriteRows();
        if (!pending.isEmpty()) {
            _rewriter.apply(target);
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
