package io.pinotconform.cli.folder;

import io.pinotconform.cli.definition.TableDefinition;
import io.pinotconform.cli.output.Failure;
import io.pinotconform.cli.output.RecordFormat;
import io.pinotconform.cli.segment.SegmentBuilder;
import io.pinotconform.engine.ConformPlan;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.pinot.segment.local.segment.readers.PinotSegmentRecordReader;
import org.apache.pinot.segment.spi.IndexSegment;
import org.apache.pinot.segment.spi.store.SegmentDirectoryPaths;
import org.apache.pinot.spi.data.FieldSpec;
import org.apache.pinot.spi.data.readers.GenericRow;

/** Streams the records out of a table folder in load order, with one segment open at a time. */
public final class SegmentRecords {
    private final ConformPlan _plan;
    private final List<FieldSpec> _withoutNulls;
    private final RecordFormat.Sink _sink;
    private long _rejects;

    private SegmentRecords(TableDefinition table, RecordFormat.Sink sink) {
        _plan = table.plan();
        _withoutNulls = table.columnsWithoutNulls();
        _sink = sink;
    }

    /** Returns the number of rows that were passed over because they hold a reject and no record. */
    public static long restore(TableFolder table, RecordFormat.Sink sink) throws IOException {
        SegmentRecords restorer = new SegmentRecords(table.definition(), sink);
        for (Manifest.Segment stored : table.segments()) {
            restorer.restore(table.openSegment(stored));
        }
        return restorer._rejects;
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
        SegmentRecords restorer = new SegmentRecords(table, sink);
        for (Path segment : segments) {
            IndexSegment opened;
            try {
                opened = SegmentBuilder.open(table.tableConfig(), table.schema(), segment);
            } catch (Exception e) {
                throw new Failure("Cannot open the segment " + segment + ": " + Failure.reason(e), e);
            }
            restorer.restore(opened);
        }
    }

    private void restore(IndexSegment segment) throws IOException {
        GenericRow row = new GenericRow();
        try (PinotSegmentRecordReader reader = new PinotSegmentRecordReader()) {
            reader.init(segment);
            while (reader.hasNext()) {
                row.clear();
                reader.next(row);
                _withoutNulls.forEach(column -> removeDefault(row, column));
                String record = _plan.restore(row);
                if (record == null) {
                    _rejects++;
                } else {
                    _sink.accept(record);
                }
            }
        } finally {
            segment.destroy();
        }
    }

    private static void removeDefault(GenericRow row, FieldSpec column) {
        Object filler = column.getDefaultNullValue();
        if (Objects.deepEquals(
                row.getValue(column.getName()), column.isSingleValueField() ? filler : new Object[] {filler})) {
            row.removeValue(column.getName());
        }
    }
}
