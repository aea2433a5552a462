package io.pinotconform.cli.store.cluster;

import io.pinotconform.cli.check.Finding;
import io.pinotconform.cli.check.LostRules;
import io.pinotconform.cli.check.TableCheck;
import io.pinotconform.cli.definition.StoredDefinition;
import io.pinotconform.cli.definition.TableDefinition;
import io.pinotconform.cli.evolve.SegmentRewriter;
import io.pinotconform.cli.failure.Failure;
import io.pinotconform.cli.output.Console;
import io.pinotconform.cli.store.RewriteCounts;
import io.pinotconform.cli.store.TableRewriter;
import io.pinotconform.config.internal.BlockJson;
import io.pinotconform.config.internal.TableConfigs;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.pinot.spi.config.table.TableType;
import org.jspecify.annotations.Nullable;

/** Rewrites a {@link LiveTable}. */
final class ControllerRewriter implements TableRewriter {
    private final LiveTable _table;
    private final Console _console;
    private final StoredDefinition _original;
    private final LiveWorkspace _workspace;
    private StoredDefinition _current;
    /** Of the time since the definition last changed. Null until it is needed. */
    private @Nullable Consumers _consumers;

    ControllerRewriter(LiveTable table, Console console) throws IOException {
        _table = table;
        _console = console;
        _original = table.stored();
        _current = _original;
        // A half that has no block yet is checked when it gets one.
        _current.tableConfigs().stream()
                .filter(half -> TableConfigs.hasBlock(half.tableConfig()))
                .forEach(SegmentRewriter::refuseUnsafe);
        LiveRefusals.checkTable(table, _current);
        _workspace = new LiveWorkspace(table);
    }

    @Override
    public void check(StoredDefinition next) {
        LiveRefusals.checkChange(_table, _current, next);
        List<String> problems = TableCheck.ofChange(next.tableConfigs(), _current.tableConfigs()).stream()
                .filter(Finding::isProblem)
                .map(Finding::message)
                .toList();
        if (!problems.isEmpty()) {
            throw new Failure("The change is not safe for " + _table + ":\n  - " + String.join("\n  - ", problems));
        }
        LiveRows.rewriters(next.tableConfigs());
    }

    @Override
    public void checkHeap(StoredDefinition next) throws IOException {
        new LiveRows(_table, next, _workspace.folder(), _console).tryLargest();
    }

    @Override
    public void apply(StoredDefinition next) {
        check(next);
        LiveRows.requireUnchanged(_table, _current);
        StoredDefinition before = _current;
        if (!next.equals(before)) {
            warnOfLostRules(next);
            _table.store(next);
            _current = _table.stored();
        }
        boolean isChanged = !_current.equals(before);
        if (isChanged) {
            _consumers = null;
            if (withoutBlocks(_current).equals(withoutBlocks(before))) {
                return;
            }
        }
        // With no change, this may be the next run after one that was killed before its reload.
        Reloads reloads = new Reloads(_table, _console);
        List<Runnable> waits = new ArrayList<>();
        for (TableDefinition half : _current.tableConfigs()) {
            TableType type = half.tableConfig().getTableType();
            if (isChanged || reloads.isNeeded(type)) {
                waits.add(reloads.start(type));
                _consumers = null;
            }
        }
        // A reload ends only once each segment that consumed at its start is committed, and a server may leave that to
        // us.
        Consumers consumers = consumers();
        if (consumers != null) {
            consumers.commit();
        }
        waits.forEach(Runnable::run);
    }

    @Override
    public RewriteCounts survey(StoredDefinition next) throws IOException {
        if (LiveTable.hasStream(_current.tableConfigs())) {
            _console.note("The rows of consuming segments are not counted, because a dry run commits nothing.");
        }
        return new LiveRows(_table, next, _workspace.folder(), _console).survey();
    }

    @Override
    public RewriteCounts rewriteRows() throws IOException {
        LiveRows rows = new LiveRows(_table, _current, _workspace.folder(), _console);
        LiveRows.requireUnchanged(_table, _current);
        Consumers consumers = consumers();
        if (consumers != null) {
            consumers.commit();
        }
        RewriteCounts counts = rows.rewrite(segment -> consumers == null || !consumers.isLater(segment));
        if (mayHaveScrubbed(counts)) {
            _console.note(RemainingCopies.describe(_current.tableConfigs(), new OtherWriters(_table, _console)));
        }
        return counts;
    }

    @Override
    public void close() throws IOException {
        _workspace.close();
    }

    private void warnOfLostRules(StoredDefinition next) {
        for (TableDefinition before : _current.tableConfigs()) {
            next.tableConfigs().stream()
                    .filter(half -> half.tableConfig().getTableType()
                            == before.tableConfig().getTableType())
                    .flatMap(half -> LostRules.between(before, half).stream())
                    .forEach(change -> _console.note(
                            Console.printable(LostRules.warningOf(change).toString())));
        }
    }

    /**
     * A pattern may have been added before this run. Then changed rows show a scrub, unless new columns explain them.
     */
    private boolean mayHaveScrubbed(RewriteCounts counts) {
        Set<String> rules = secretRules(_current);
        boolean hasChangedRows = counts.scrubbedRejects() > 0
                || (counts.rows() > 0 && _original.schema().equals(_current.schema()));
        return !secretRules(_original).containsAll(rules) || (!rules.isEmpty() && hasChangedRows);
    }

    private static Set<String> secretRules(StoredDefinition definition) {
        Set<String> paths = new HashSet<>();
        definition.tableConfigs().forEach(half -> paths.addAll(half.secretRules()));
        return paths;
    }

    private static StoredDefinition withoutBlocks(StoredDefinition definition) {
        StoredDefinition copy = definition.copy();
        copy.tables().forEach(table -> BlockJson.in(table).forEach(BlockJson::clear));
        return copy;
    }

    private @Nullable Consumers consumers() {
        if (_consumers == null && LiveTable.hasStream(_current.tableConfigs())) {
            _consumers = new Consumers(_table, _console);
        }
        return _consumers;
    }
}
