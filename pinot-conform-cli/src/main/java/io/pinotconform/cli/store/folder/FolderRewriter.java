package io.pinotconform.cli.store.folder;

import io.pinotconform.cli.definition.StoredDefinition;
import io.pinotconform.cli.definition.TableDefinition;
import io.pinotconform.cli.evolve.SegmentRewriter;
import io.pinotconform.cli.failure.Failure;
import io.pinotconform.cli.load.Sizing;
import io.pinotconform.cli.output.Console;
import io.pinotconform.cli.segment.SegmentNames;
import io.pinotconform.cli.store.Manifest;
import io.pinotconform.cli.store.RewriteCounts;
import io.pinotconform.cli.store.TableRewriter;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * Rewrites a table folder. Each segment is built aside under a new name, in parts if the heap asks for that, and
 * swapped in by a commit of its own.
 */
final class FolderRewriter implements TableRewriter {
    private final LocalTable _table;
    private final Console _console;
    private final FolderUpdate _update;

    FolderRewriter(LocalTable table, Console console) throws IOException {
        // An update would create a folder that is not there.
        TableFolder.open(table.folder());
        _table = table;
        _console = console;
        _update = new FolderUpdate(table);
    }

    @Override
    public void check(StoredDefinition next) throws IOException {
        _table.checkChange(rewritable(next.tableConfigs().get(0)));
    }

    @Override
    public void checkHeap(StoredDefinition next) {
        // Any heap will do, because a segment that is too large for it is split.
    }

    @Override
    public void apply(StoredDefinition next) throws IOException {
        _update.define(rewritable(next.tableConfigs().get(0)), _console);
        _update.commit();
    }

    @Override
    public RewriteCounts survey(StoredDefinition next) throws IOException {
        TableDefinition definition = rewritable(next.tableConfigs().get(0));
        TableFolder folder = TableFolder.open(_table.folder());
        SegmentRewriter rewriter = new SegmentRewriter(definition, folder.columnsRemovedBy(definition));
        RewriteCounts counts = RewriteCounts.NONE;
        for (Manifest.Input input : _update.inputs()) {
            for (Manifest.Segment segment : input.segments()) {
                counts = counts.plus(rewriter.survey(folder.checkedPath(segment)));
            }
        }
        new LoadReports(_table.folder(), definition, _console).survey();
        return counts;
    }

    @Override
    public RewriteCounts rewriteRows() throws IOException {
        TableFolder folder = TableFolder.open(_table.folder());
        TableDefinition definition = rewritable(folder.definition());
        _update.commit();
        new LoadReports(_table.folder(), definition, _console).scrub();
        SegmentRewriter rewriter = new SegmentRewriter(definition, folder.columnsRemovedBy(definition));
        SegmentNames names = new SegmentNames(definition.name());
        RewriteCounts total = RewriteCounts.NONE;
        long maxBytes = Sizing.affordableBytes(Runtime.getRuntime().maxMemory(), 1);
        AtomicInteger sequence = new AtomicInteger();
        for (Manifest.Input input : _update.inputs()) {
            for (Manifest.Segment segment : input.segments()) {
                List<Manifest.Segment> parts = new ArrayList<>();
                total = total.plus(rewriter.rewrite(
                        folder.checkedPath(segment), _update.stagingFolder(), maxBytes, rows -> {
                            String name = names.name(input.sha256(), sequence.getAndIncrement());
                            parts.add(new Manifest.Segment(name, rows));
                            return name;
                        }));
                if (!parts.isEmpty()) {
                    _update.replace(segment, parts);
                }
            }
        }
        TableFolder.open(_table.folder()).rememberScrubbed();
        requireOldSegmentsGone();
        return total;
    }

    private static TableDefinition rewritable(TableDefinition definition) {
        definition.validatedPlan();
        // It refuses a table whose rows cannot be rewritten.
        new SegmentRewriter(definition);
        return definition;
    }

    private void requireOldSegmentsGone() {
        List<String> left = new ArrayList<>(TableFolder.storedSegments(_table.folder()));
        left.removeAll(Manifest.segmentNames(_update.inputs()));
        if (!left.isEmpty()) {
            throw new Failure("The rows are rewritten, but replaced segments could not be deleted and may hold dropped"
                    + " values. Delete them from " + _table.folder().resolve(TableFolder.SEGMENTS) + ": " + left);
        }
    }

    @Override
    public void close() throws IOException {
        _update.close();
    }
}
