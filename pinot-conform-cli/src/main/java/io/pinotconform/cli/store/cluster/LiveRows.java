package io.pinotconform.cli.store.cluster;

import io.pinotconform.cli.definition.StoredDefinition;
import io.pinotconform.cli.definition.TableDefinition;
import io.pinotconform.cli.evolve.SegmentRewriter;
import io.pinotconform.cli.failure.Failure;
import io.pinotconform.cli.output.Console;
import io.pinotconform.cli.segment.BuildNotes;
import io.pinotconform.cli.store.RewriteCounts;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.commons.codec.digest.DigestUtils;
import org.apache.pinot.common.utils.FileUtils;
import org.apache.pinot.spi.config.table.TableType;

/** Brings the committed segments of a live table up to one definition, with one segment on disk at a time. */
final class LiveRows {
    private static final int MAX_ROUNDS = 20;

    /** Generous guesses at what rebuilding takes. A segment that fits by them needs no trial. */
    private static final long HEAP_PER_ROW = 2048;

    private static final long HEAP_PER_PACKED_BYTE = 64;

    private final LiveTable _table;
    private final StoredDefinition _definition;
    private final Path _work;
    private final Console _console;
    private final Map<TableType, SegmentRewriter> _rewriters;
    private final LiveSegments _segments;
    private final SegmentSwap _swap;
    /** Segments that need nothing, for those that could not be stamped. */
    private final Set<String> _settled = new HashSet<>();

    private RewriteCounts _counts = RewriteCounts.NONE;

    LiveRows(LiveTable table, StoredDefinition definition, Path folder, Console console) {
        _table = table;
        _definition = definition;
        _work = folder.resolve("segment");
        _console = console;
        _rewriters = rewriters(definition.tableConfigs());
        _segments = new LiveSegments(table);
        // Another version of this program may place rows otherwise.
        String rules = LiveRows.class.getPackage().getImplementationVersion() + " " + BuildNotes.RULES_VERSION;
        _swap = new SegmentSwap(
                table, DigestUtils.sha256Hex(rules + definition.schema() + definition.tables()), console);
    }

    /** Fails if a half cannot be rewritten safely. */
    static Map<TableType, SegmentRewriter> rewriters(List<TableDefinition> halves) {
        Map<TableType, SegmentRewriter> rewriters = new EnumMap<>(TableType.class);
        halves.forEach(half -> rewriters.put(half.tableConfig().getTableType(), new SegmentRewriter(half)));
        return rewriters;
    }

    /** A cluster has no lock, and a segment that is built by an outdated definition could undo another's work. */
    static void requireUnchanged(LiveTable table, StoredDefinition expected) {
        if (!table.stored().equals(expected)) {
            throw new Failure("Someone changed the schema or config of " + table + " while this ran. Run it again.");
        }
    }

    /** Fails unless the heap is enough for the largest segments. A segment of a cluster cannot be split. */
    void tryLargest() throws IOException {
        long heap = Runtime.getRuntime().maxMemory();
        List<LiveSegment> large = unsettled(
                segment -> segment.rows() * HEAP_PER_ROW + segment.packedBytes() * HEAP_PER_PACKED_BYTE > heap);
        for (LiveSegment segment : Stream.of(
                        Comparator.comparingLong(LiveSegment::rows), Comparator.comparingLong(LiveSegment::packedBytes))
                .flatMap(size -> large.stream().max(size).stream())
                .distinct()
                .toList()) {
            _console.note("Trying whether " + segment.name() + " can be rebuilt in this heap.");
            LiveSegments.Download old = _segments.download(segment, _work);
            try {
                if (old != null) {
                    rewriter(segment).rewrite(old.folder(), _work.resolve("trial"));
                }
            } catch (OutOfMemoryError e) {
                throw new Failure("The segment " + segment.name() + " has " + Console.count(segment.rows(), "row")
                        + ", and cannot be rebuilt in a heap of " + (heap >> 20) + " MB. The table is as it was."
                        + " Give Java more, as in JAVA_OPTS=-Xmx8g.");
            }
        }
    }

    RewriteCounts survey() throws IOException {
        for (LiveSegment segment : unsettled(any -> true)) {
            LiveSegments.Download old = _segments.download(segment, _work);
            if (old != null) {
                _counts = _counts.plus(rewriter(segment).survey(old.folder()));
            }
        }
        return _counts;
    }

    /**
     * A task may copy old rows into a new segment while a round runs. So rounds go on until one, begun after the
     * running tasks had ended, finds every segment in place and up to date.
     */
    RewriteCounts rewrite(Predicate<LiveSegment> mayBeOld) throws IOException {
        OtherWriters writers = new OtherWriters(_table, _console);
        for (int round = 0; round < MAX_ROUNDS; round++) {
            _definition.tableConfigs().forEach(writers::await);
            boolean isSettled = true;
            for (LiveSegment segment : unsettled(mayBeOld)) {
                isSettled &= rewrite(segment);
            }
            if (isSettled) {
                return _counts;
            }
        }
        throw new Failure("After " + MAX_ROUNDS + " rounds, " + _table + " still has segments that changed meanwhile or"
                + " follow an earlier definition. Stop the jobs or tasks that push them, and run this again.");
    }

    /** Whether the segment was there and needed nothing. After a conflict, the next round takes it again. */
    private boolean rewrite(LiveSegment listed) throws IOException {
        LiveSegments.Download old = _segments.download(listed, _work);
        if (old == null) {
            return false;
        }
        Path built = FileUtils.concatAndValidateFile(
                        Files.createDirectory(_work.resolve("new")).toFile(),
                        listed.name(),
                        "A segment has the name %s, which no file can have.",
                        listed.name())
                .toPath();
        RewriteCounts counts = rewriter(listed).rewrite(old.folder(), built);
        requireUnchanged(_table, _definition);
        if (counts.segments() == 0) {
            _swap.settle(old.segment(), old.folder());
            _settled.add(old.segment().version());
            return true;
        }
        if (_swap.replace(old.segment(), built)) {
            _counts = _counts.plus(counts);
            _console.note("Rewrote " + listed.name() + ".");
        }
        return false;
    }

    private List<LiveSegment> unsettled(Predicate<LiveSegment> mayBeOld) {
        return _segments.list().stream()
                .filter(segment -> segment.isCommitted() && segment.rows() != 0)
                .filter(segment -> !_swap.isStamped(segment) && !_settled.contains(segment.version()))
                .filter(mayBeOld)
                .toList();
    }

    private SegmentRewriter rewriter(LiveSegment segment) {
        return Objects.requireNonNull(_rewriters.get(segment.type()));
    }
}
