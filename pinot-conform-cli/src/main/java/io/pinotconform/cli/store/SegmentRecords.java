package io.pinotconform.cli.store;

import io.pinotconform.cli.definition.TableDefinition;
import io.pinotconform.cli.failure.Failure;
import io.pinotconform.cli.output.RecordFormat;
import io.pinotconform.cli.segment.TimeWindow;
import io.pinotconform.engine.internal.rewrite.RecordOfRow;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.apache.pinot.segment.local.indexsegment.immutable.ImmutableSegmentLoader;
import org.apache.pinot.segment.local.segment.readers.PinotSegmentRecordReader;
import org.apache.pinot.segment.spi.IndexSegment;
import org.apache.pinot.segment.spi.store.SegmentDirectoryPaths;
import org.apache.pinot.spi.data.DateTimeFieldSpec;
import org.apache.pinot.spi.data.readers.GenericRow;
import org.apache.pinot.spi.utils.ReadMode;
import org.jspecify.annotations.Nullable;

/** Streams the records out of segments, with one segment open at a time. */
public final class SegmentRecords {
    /** Takes records as compact JSON. */
    public interface Visitor {
        /** Returns false to stop. */
        boolean visit(String record) throws IOException;

        static Visitor ofAll(RecordFormat.Sink sink) {
            return record -> {
                sink.accept(record);
                return true;
            };
        }
    }

    private final RecordOfRow _restorer;
    private final TimeWindow _window;
    private final Visitor _visitor;
    /** Null if rows are not chosen by their times. */
    private final @Nullable DateTimeFieldSpec _time;

    private long _rejects;

    /** A row is in the window if the time that it stores is, be that its record's or a stand-in. */
    public SegmentRecords(TableDefinition table, TimeWindow window, Visitor visitor) {
        _restorer = new RecordOfRow(table.plan());
        _window = window;
        _visitor = visitor;
        _time = window.isAll() ? null : timeColumn(table);
    }

    /** Fails for a table that has none. */
    public static DateTimeFieldSpec timeColumn(TableDefinition table) {
        String name = table.tableConfig().getValidationConfig().getTimeColumnName();
        DateTimeFieldSpec column = name == null ? null : table.schema().getSpecForTimeColumn(name);
        if (column == null) {
            throw new Failure("The table " + table.name() + " has no time column, so its rows cannot be chosen by time."
                    + " Leave out the time range.");
        }
        return column;
    }

    /** The rows in the window that were passed over because they hold a reject and no record. */
    public long rejects() {
        return _rejects;
    }

    /** Reads an unpacked segment, whatever indexes it has. Returns false if the visitor has stopped. */
    public boolean read(Path segment) throws IOException {
        IndexSegment opened;
        try {
            opened = ImmutableSegmentLoader.load(segment.toFile(), ReadMode.mmap);
        } catch (Exception e) {
            throw new Failure("Cannot open the segment " + segment + ": " + Failure.reason(e), e);
        }
        return read(opened);
    }

    /** For segments from elsewhere, such as a server's data folder: each lies in a folder of its own below this one. */
    public static void restoreUnpacked(TableDefinition table, Path folder, RecordFormat.Sink sink) throws IOException {
        List<Path> segments;
        try (Stream<Path> found = Files.find(
                folder,
                1,
                (path, attributes) ->
                        attributes.isDirectory() && SegmentDirectoryPaths.findMetadataFile(path.toFile()) != null)) {
            segments = found.filter(path -> !path.endsWith(SegmentDirectoryPaths.V3_SUBDIRECTORY_NAME))
                    .sorted()
                    .toList();
        }
        if (segments.isEmpty()) {
            throw new Failure(folder + " holds no segment. Unpack each .tar.gz into it first.");
        }
        SegmentRecords restorer = new SegmentRecords(table, TimeWindow.ALL, Visitor.ofAll(sink));
        for (Path segment : segments) {
            restorer.read(segment);
        }
    }

    /** Reads an open segment, and releases it. Returns false if the visitor has stopped. */
    public boolean read(IndexSegment segment) throws IOException {
        GenericRow row = new GenericRow();
        try (PinotSegmentRecordReader reader = new PinotSegmentRecordReader()) {
            reader.init(segment);
            for (int doc = 0; doc < segment.getSegmentMetadata().getTotalDocs(); doc++) {
                if (_time != null && !_window.contains(millis(_time, segment, reader, doc))) {
                    continue;
                }
                row.clear();
                reader.getRecord(doc, row);
                String record = _restorer.restore(row);
                if (record == null) {
                    _rejects++;
                } else if (!_visitor.visit(record)) {
                    return false;
                }
            }
            return true;
        } finally {
            segment.destroy();
        }
    }

    private static long millis(DateTimeFieldSpec time, IndexSegment segment, PinotSegmentRecordReader reader, int doc) {
        if (!segment.getPhysicalColumnNames().contains(time.getName())) {
            throw new Failure("The segment " + segment.getSegmentName() + " is older than the time column '"
                    + time.getName() + "', so its rows cannot be chosen by time. Run 'pinot-conform rewrite' first.");
        }
        return time.getFormatSpec()
                .fromFormatToMillis(reader.getValue(doc, time.getName()).toString());
    }
}
