package io.pinotconform.cli.evolve;

import io.pinotconform.cli.definition.TableDefinition;
import io.pinotconform.cli.failure.Failure;
import io.pinotconform.cli.segment.SegmentBuilder;
import io.pinotconform.cli.segment.SegmentRows;
import io.pinotconform.cli.store.RewriteCounts;
import io.pinotconform.config.ConfigException;
import io.pinotconform.config.internal.Layout;
import io.pinotconform.engine.internal.rewrite.RewriteRefusals;
import io.pinotconform.engine.internal.rewrite.RowRewriter;
import java.io.DataInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.apache.commons.io.IOUtils;
import org.apache.pinot.spi.data.FieldSpec;
import org.apache.pinot.spi.data.Schema;
import org.apache.pinot.spi.data.readers.GenericRow;
import org.apache.pinot.spi.utils.TimestampIndexUtils;

/**
 * Rewrites one unpacked segment under a table's definition. It never changes the segment that it is given. It belongs
 * to one thread.
 */
public final class SegmentRewriter {
    private final TableDefinition _table;
    private final Layout _layout;
    private final RowRewriter _rewriter;
    private final Set<String> _removedColumns;

    private interface Sink {
        void accept(int index, RowFinisher.Finished finished, boolean isChanged) throws IOException;
    }

    /** Fails for a table whose rows cannot be rewritten safely. */
    public SegmentRewriter(TableDefinition table) {
        this(table, Set.of());
    }

    /** A segment may lose {@code removedColumns}. One with another column that the schema lacks is refused. */
    public SegmentRewriter(TableDefinition table, Set<String> removedColumns) {
        _removedColumns = removedColumns;
        _table = table;
        _layout = table.plan().roles();
        try {
            _rewriter = new RowRewriter(_layout);
        } catch (ConfigException e) {
            throw new Failure(String.join("\n", e.problems()), e);
        }
    }

    /** Fails for a table whose rows no change to its rules or functions would let anyone rewrite. */
    public static void refuseUnsafe(TableDefinition table) {
        try {
            RewriteRefusals.check(table.plan().roles());
        } catch (ConfigException e) {
            throw new Failure(String.join("\n", e.problems()), e);
        }
    }

    /** What {@link #rewrite} would change. It fails as that would, if a record would not restore as before. */
    public RewriteCounts survey(Path segment) throws IOException {
        try (SegmentRows old = new SegmentRows(segment)) {
            if (old.count() == 0 || SegmentTraits.wasRewrittenUnder(_table, segment)) {
                return RewriteCounts.NONE;
            }
            return rewriteRows(segment, old, (index, finished, isChanged) -> {
                if (isChanged) {
                    requireDigest(old, index, finished.row(), finished.digest());
                }
            });
        }
    }

    /**
     * Builds the segment anew in {@code target}, whose file name is the new segment's name, and shows that each of its
     * rows restores as before, less what is newly dropped. It keeps the segment's custom metadata, stream offsets and
     * partitions. It works in a folder beside the target, which appears only once it is whole and checked.
     *
     * @return {@link RewriteCounts#NONE}, with nothing written, if the segment needs nothing
     */
    public RewriteCounts rewrite(Path segment, Path target) throws IOException {
        return rewrite(
                segment,
                target.toAbsolutePath().resolveSibling(""),
                Long.MAX_VALUE,
                rows -> target.getFileName().toString());
    }

    /**
     * The same into as many segments in {@code folder} as keep each near {@code maxBytes} of JSON. For each in turn,
     * {@code names} gets the number of its rows and gives its name.
     */
    public RewriteCounts rewrite(Path segment, Path folder, long maxBytes, IntFunction<String> names)
            throws IOException {
        try (SegmentRows old = new SegmentRows(segment)) {
            if (old.count() == 0 || SegmentTraits.wasRewrittenUnder(_table, segment)) {
                return RewriteCounts.NONE;
            }
            Path work = Files.createTempDirectory(Files.createDirectories(folder), "tmp-");
            List<SegmentPart> parts = new ArrayList<>();
            try {
                RewriteCounts counts = spool(segment, old, work, maxBytes, parts);
                for (SegmentPart part : counts.segments() > 0 ? parts : List.<SegmentPart>of()) {
                    Path built = work.resolve("segment").resolve(names.apply(part.count()));
                    build(old, part, built);
                    verify(old, part, built);
                    part.close();
                    Files.move(built, folder.resolve(built.getFileName()));
                }
                return counts;
            } finally {
                parts.forEach(IOUtils::closeQuietly);
                FileUtils.deleteDirectory(work.toFile());
            }
        }
    }

    private RewriteCounts spool(Path segment, SegmentRows old, Path work, long maxBytes, List<SegmentPart> parts)
            throws IOException {
        Schema stored = _table.schema();
        TimestampIndexUtils.applyTimestampIndex(_table.tableConfig(), stored);
        parts.add(new SegmentPart(stored, work, 0));
        return rewriteRows(segment, old, (index, finished, isChanged) -> {
            SegmentPart part = parts.get(parts.size() - 1);
            if (part.bytes() >= maxBytes) {
                part.finish();
                part = new SegmentPart(stored, work, index);
                parts.add(part);
            }
            part.add(finished);
        });
    }

    private RewriteCounts rewriteRows(Path segment, SegmentRows old, Sink sink) throws IOException {
        refuseLostColumns(old);
        RowFinisher finisher = new RowFinisher(_table, _layout, _rewriter, old.columns());
        RowChanges changes = new RowChanges(_layout, old.columns());
        Map<RowRewriter.Kind, Long> changed = new EnumMap<>(RowRewriter.Kind.class);
        GenericRow stored = new GenericRow();
        for (int index = 0; index < old.count(); index++) {
            RowFinisher.Finished finished;
            try {
                finished = finisher.finish(old.read(index, stored));
            } catch (Failure e) {
                throw failure(old, index, Failure.reason(e));
            }
            boolean isChanged = changes.differ(stored, finished.row());
            changed.merge(finished.kind(), isChanged ? 1L : 0L, Long::sum);
            sink.accept(index, finished, isChanged);
        }
        long rows = changed.getOrDefault(RowRewriter.Kind.RECORD, 0L);
        long replayed = changed.getOrDefault(RowRewriter.Kind.REPLAYED, 0L);
        long scrubbed = changed.getOrDefault(RowRewriter.Kind.REJECT, 0L);
        boolean isNeeded = rows + replayed + scrubbed > 0
                || Stream.concat(old.columns().stream(), old.unreadableColumns().stream())
                        .anyMatch(_removedColumns::contains)
                || lacksColumns(old)
                || SegmentTraits.areOutdated(_table, segment);
        return isNeeded ? new RewriteCounts(1, rows, replayed, scrubbed) : RewriteCounts.NONE;
    }

    /** To Pinot a column is there once a reload has filled it with defaults. */
    private boolean lacksColumns(SegmentRows old) {
        return _layout.schema().getPhysicalColumnNames().stream()
                .anyMatch(column -> !old.columns().contains(column)
                        && !old.unreadableColumns().contains(column)
                        && !TimestampIndexUtils.isValidColumnWithGranularity(column));
    }

    private void refuseLostColumns(SegmentRows old) {
        List<String> unknown = Stream.concat(old.columns().stream(), old.unreadableColumns().stream())
                .filter(column -> !_layout.schema().hasColumn(column) && !_removedColumns.contains(column))
                .sorted()
                .toList();
        if (!unknown.isEmpty()) {
            throw failure(
                    old, "The schema lacks its columns " + unknown + ", whose values would be lost. Put them back.");
        }
        FieldSpec mergedText = _layout.mergedTextIndex();
        List<String> unreadable = old.unreadableColumns().stream()
                .filter(column -> !_removedColumns.contains(column))
                .filter(column -> mergedText == null || !column.equals(mergedText.getName()))
                .toList();
        if (!unreadable.isEmpty()) {
            throw failure(
                    old,
                    "Its columns " + unreadable + " have no forward index, so their values cannot be read."
                            + " Load the records again instead.");
        }
    }

    private void build(SegmentRows old, SegmentPart part, Path folder) {
        try {
            SegmentBuilder.buildAsIs(_table.tableConfig(), _table.schema(), part.rows(), folder, config -> {
                SegmentTraits.carryOver(old.metadata(), config);
                SegmentTraits.markRewrittenUnder(_table, config);
            });
        } catch (Exception e) {
            throw new Failure(cannotRewrite(old) + "Pinot could not build it: " + Failure.reason(e), e);
        }
    }

    private void verify(SegmentRows old, SegmentPart part, Path built) throws IOException {
        try (SegmentRows rows = new SegmentRows(built);
                DataInputStream digests = part.digests()) {
            if (rows.count() != part.count()) {
                throw failure(old, "Of " + part.count() + " rows, Pinot stored " + rows.count() + ".");
            }
            GenericRow row = new GenericRow();
            for (int index = 0; index < part.count(); index++) {
                requireDigest(old, part.firstRow() + index, rows.read(index, row), digests.readLong());
            }
        }
    }

    private void requireDigest(SegmentRows old, int index, GenericRow row, long digest) {
        if (_rewriter.digestOf(row) == digest) {
            return;
        }
        throw failure(old, index, "Its record would not restore as before. " + likelyCause(old, row));
    }

    private String likelyCause(SegmentRows old, GenericRow row) {
        List<String> added = new RowChanges(_layout, old.columns()).addedColumns();
        List<String> lossy = added.stream()
                .filter(column -> _layout.config().lossyColumns().contains(column) && !row.isNullValue(column))
                .toList();
        if (!lossy.isEmpty()) {
            return "The likely cause is that the new columns " + lossy + " are lossy. Take them out of lossyColumns.";
        }

        return "The likely cause is a setting that stores less of a record, such as nullMarkers. `check` lists them.";
    }

    private static Failure failure(SegmentRows old, int index, String why) {
        return failure(old, "Row " + (index + 1) + ": " + why);
    }

    private static Failure failure(SegmentRows old, String why) {
        return new Failure(cannotRewrite(old) + why);
    }

    private static String cannotRewrite(SegmentRows old) {
        return "The segment " + old.metadata().getName() + " cannot be rewritten, and stays as it is. ";
    }
}
