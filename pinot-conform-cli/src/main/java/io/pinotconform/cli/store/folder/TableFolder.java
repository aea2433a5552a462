package io.pinotconform.cli.store.folder;

import com.google.common.base.Suppliers;
import io.pinotconform.cli.definition.TableDefinition;
import io.pinotconform.cli.failure.Failure;
import io.pinotconform.cli.segment.BuildNotes;
import io.pinotconform.cli.segment.SegmentBuilder;
import io.pinotconform.cli.segment.SegmentCrc;
import io.pinotconform.cli.segment.SegmentNames;
import io.pinotconform.cli.segment.SegmentSecrets;
import io.pinotconform.cli.segment.TimeWindow;
import io.pinotconform.cli.sql.Queries;
import io.pinotconform.cli.sql.QueryTable;
import io.pinotconform.cli.sql.SegmentQueries;
import io.pinotconform.cli.store.Manifest;
import io.pinotconform.cli.store.SegmentRecords;
import io.pinotconform.cli.store.TableRecords;
import io.pinotconform.config.internal.BlockOptions;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.apache.commons.configuration2.ex.ConfigurationException;
import org.apache.commons.lang3.function.FailableFunction;
import org.apache.pinot.segment.spi.IndexSegment;
import org.apache.pinot.segment.spi.index.metadata.SegmentMetadataImpl;
import org.joda.time.Interval;
import org.jspecify.annotations.Nullable;

/** A folder that {@code load} wrote, opened for reading. It never mixes the rows of two states of the table. */
public final class TableFolder {
    public static final String SCHEMA = "schema.json";
    public static final String TABLE = "table.json";
    public static final String MANIFEST = "manifest.json";
    public static final String SEGMENTS = "segments";

    private final Path _folder;
    private final Manifest _manifest;
    private final TableDefinition _definition;

    private TableFolder(Path folder) throws IOException {
        _folder = folder;
        Manifest latest = readManifest(folder);
        Manifest manifest;
        TableDefinition definition;
        // The files are replaced only after a manifest that counts the change.
        do {
            manifest = latest;
            definition = readDefinition(folder, manifest);
            latest = readManifest(folder);
        } while (latest.definitionChanges() != manifest.definitionChanges());
        _manifest = manifest;
        _definition = definition;
    }

    private static TableDefinition readDefinition(Path folder, Manifest manifest) {
        Manifest.Definition changing = manifest.definition();
        String origin = folder.resolve(MANIFEST).toString();
        return changing == null
                ? TableDefinition.read(folder.resolve(SCHEMA), folder.resolve(TABLE))
                : TableDefinition.of(origin, changing.schema(), origin, changing.table());
    }

    public static TableFolder open(Path folder) throws IOException {
        if (!isOne(folder)) {
            throw new Failure(folder + (Files.exists(folder) ? " has no " + MANIFEST : " does not exist")
                    + ". Name a folder that 'pinot-conform load --out' wrote.");
        }
        return new TableFolder(folder);
    }

    /** A table that has lost its manifest is one too, so that nothing takes it for an empty folder. */
    public static boolean isOne(Path folder) {
        return Files.exists(folder.resolve(MANIFEST)) || !storedSegments(folder).isEmpty();
    }

    public static Manifest readManifest(Path folder) throws IOException {
        if (!Files.exists(folder.resolve(MANIFEST))) {
            throw new Failure(folder + " holds segments but no " + MANIFEST + ", which says which of them are the"
                    + " table. Put it back from a copy, or load the inputs into a new folder.");
        }
        return Manifest.read(folder.resolve(MANIFEST));
    }

    /** The segments that loads have put in the folder, whether the manifest lists them or not. */
    public static List<String> storedSegments(Path folder) {
        String[] names = folder.resolve(SEGMENTS).toFile().list((parent, name) -> SegmentNames.isOurs(name));
        return names == null ? List.of() : List.of(names);
    }

    /** For a command that writes a schema and a table config, which must not replace those of stored rows. */
    public static void refuseAsTarget(Path folder) {
        if (isOne(folder)) {
            throw new Failure(
                    folder + " holds a loaded table, whose rows need the schema that is there. Give another --out.");
        }
    }

    public TableDefinition definition() {
        return _definition;
    }

    /** Opens every segment. Until they are closed, statements see the table as it is now, whatever is loaded. */
    public Queries openForQueries() {
        QueryTable table = new QueryTable(List.of(_definition.tableConfig()), _definition.schema());
        List<IndexSegment> segments = new ArrayList<>();
        try {
            QuerySegments opener = new QuerySegments(_definition);
            PassedTests passed = new PassedTests(_folder);
            for (Manifest.Segment segment : segments()) {
                segments.add(read(
                        segment, path -> opener.open(path, (hash, test) -> passed.passes(segment, hash, test))));
            }
            passed.save(segments());
            return new SegmentQueries(table, segments, opener.outdatedColumns());
        } catch (Failure e) {
            segments.forEach(IndexSegment::destroy);
            if (isOutdated()) {
                return reopen().openForQueries();
            }
            throw e;
        }
    }

    /**
     * The first segment that holds what a drop, hash or redact rule covers, or null. It reads only the segments that
     * were not built under today's rules, and a clean one only once.
     */
    public @Nullable String segmentWithSecrets() {
        if (_definition.secretRules().isEmpty()) {
            return null;
        }
        Supplier<SegmentSecrets> secrets = Suppliers.memoize(() -> new SegmentSecrets(_definition.plan()));
        return firstThatFails(segment -> !read(segment, secrets.get()::holdsAny));
    }

    /** For a rewrite that has just read every row, and left none that breaks a rule. */
    public void rememberScrubbed() {
        if (!_definition.secretRules().isEmpty()) {
            firstThatFails(segment -> true);
        }
    }

    private @Nullable String firstThatFails(Predicate<Manifest.Segment> isClean) {
        BlockOptions rules = BlockOptions.from(_definition.tableConfig());
        String hash = BuildNotes.hashOf(rules);
        PassedTests passed = new PassedTests(_folder);
        try {
            for (Manifest.Segment segment : segments()) {
                if (!followsRules(segment, rules) && !passed.passes(segment, hash, () -> isClean.test(segment))) {
                    return segment.name();
                }
            }
            return null;
        } finally {
            passed.save(segments());
        }
    }

    private boolean followsRules(Manifest.Segment segment, BlockOptions rules) {
        try {
            return BuildNotes.followsRules(pathOf(segment), rules);
        } catch (IOException | RuntimeException e) {
            throw unreadable(pathOf(segment), e);
        }
    }

    public List<Manifest.Segment> segments() {
        return _manifest.segments();
    }

    /** Goes by the segment's metadata alone. */
    boolean mayHaveRowsIn(TimeWindow window, Manifest.Segment segment) {
        try {
            Interval times = window.isAll()
                    ? null
                    : new SegmentMetadataImpl(pathOf(segment).toFile()).getTimeInterval();
            return times == null || window.meets(times.getStartMillis(), times.getEndMillis());
        } catch (IOException | ConfigurationException | RuntimeException e) {
            // Opening the segment says what is wrong with it.
            return true;
        }
    }

    /** The records, in the order in which they were loaded. */
    public TableRecords records() {
        return (window, visitor) -> {
            SegmentRecords records = new SegmentRecords(definition(), window, visitor);
            for (Manifest.Segment segment : segments()) {
                if (mayHaveRowsIn(window, segment) && !records.read(openSegment(segment))) {
                    break;
                }
            }
            return records.rejects();
        };
    }

    /** The segment as it was stored, without the columns that the table has gained since. */
    IndexSegment openSegment(Manifest.Segment segment) {
        return read(segment, path -> SegmentBuilder.open(_definition.tableConfig(), _definition.schema(), path));
    }

    /** The segment's folder. Fails if its files are damaged. */
    public Path checkedPath(Manifest.Segment segment) {
        return read(segment, path -> path);
    }

    /** The columns that were removed from the schema, and that some segment still holds. */
    public Set<String> leftoverColumns() {
        Set<String> columns = new TreeSet<>();
        for (Manifest.Segment segment :
                _manifest.removedColumns().isEmpty() ? List.<Manifest.Segment>of() : segments()) {
            try {
                columns.addAll(new SegmentMetadataImpl(pathOf(segment).toFile()).getAllColumns());
            } catch (Exception e) {
                throw unreadable(pathOf(segment), e);
            }
        }
        columns.retainAll(_manifest.removedColumns());
        return columns;
    }

    /** Those, and the columns that this definition would remove. */
    public Set<String> columnsRemovedBy(TableDefinition next) {
        Set<String> columns = leftoverColumns();
        columns.addAll(_definition.schema().getPhysicalColumnNames());
        columns.removeAll(next.schema().getColumnNames());
        return columns;
    }

    private Path pathOf(Manifest.Segment segment) {
        return _folder.resolve(SEGMENTS).resolve(segment.name());
    }

    private <T> T read(Manifest.Segment segment, FailableFunction<Path, T, Exception> reader) {
        Path path = pathOf(segment);
        try {
            SegmentCrc.check(_definition.tableConfig(), path);
            return reader.apply(path);
        } catch (Exception e) {
            throw unreadable(path, e);
        }
    }

    private Failure unreadable(Path segment, Exception e) {
        return new Failure(
                isOutdated()
                        ? "A load replaced rows of " + _folder
                                + " while they were read, or a rewrite did. Run this again."
                        : "Cannot open the segment " + segment + ": " + Failure.reason(e)
                                + "\nPut it back from a copy, or load the inputs into a new folder.",
                e);
    }

    private boolean isOutdated() {
        return !reopen().segments().containsAll(segments());
    }

    private TableFolder reopen() {
        try {
            return open(_folder);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
