package io.pinotconform.cli.store.cluster;

import io.pinotconform.cli.definition.TableDefinition;
import io.pinotconform.cli.failure.Failure;
import io.pinotconform.cli.output.Console;
import io.pinotconform.cli.segment.TimeWindow;
import io.pinotconform.cli.store.SegmentRecords;
import io.pinotconform.cli.store.TableRecords;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import org.apache.pinot.spi.config.table.TableType;

/** The records in a live table's committed segments, which are downloaded one at a time. */
public final class LiveRecords implements TableRecords {
    private final LiveSegments _store;
    private final Map<TableType, TableDefinition> _halves = new EnumMap<>(TableType.class);
    private final List<LiveSegment> _segments;
    private final OptionalLong _boundary;

    /** Of both halves of a hybrid table, it reads what a broker would. Of one half, it reads everything. */
    public LiveRecords(LiveTable table, List<TableDefinition> halves, Console console) {
        _store = new LiveSegments(table);
        halves.forEach(half -> _halves.put(half.tableConfig().getTableType(), half));
        List<LiveSegment> listed = _store.list().stream()
                .filter(segment -> _halves.containsKey(segment.type()))
                .toList();
        _segments = listed.stream()
                .filter(segment -> segment.isCommitted() && segment.rows() != 0)
                .toList();
        TableDefinition offline = _halves.get(TableType.OFFLINE);
        if (offline != null && halves.size() == 2) {
            _boundary = TimeBoundary.of(table, offline, _segments, console);
            noteBoundary(console);
        } else {
            _boundary = OptionalLong.empty();
        }
        long consuming =
                listed.stream().filter(segment -> !segment.isCommitted()).count();
        if (consuming > 0) {
            console.note("Left out the rows of " + Console.count(consuming, "consuming segment")
                    + ", which only the servers have."
                    + " With 'restore --commit', those are only the rows that arrived after it started.");
        }
        if (isUpsert(halves)) {
            console.note("This is an upsert table. Its segments also hold rows that were superseded or deleted, and"
                    + " those are read too.");
        }
    }

    public static boolean isUpsert(List<TableDefinition> halves) {
        return halves.stream().anyMatch(half -> half.tableConfig().isUpsertEnabled());
    }

    private void noteBoundary(Console console) {
        String name = _store.table().name();
        String whole = " To get all rows of one half, restore " + name + "_OFFLINE or " + name + "_REALTIME.";
        if (_boundary.isPresent()) {
            console.note("As in a query, rows up to and including " + Instant.ofEpochMilli(_boundary.getAsLong())
                    + " come from the offline half, and later ones from the realtime half." + whole);
        } else if (_segments.stream().anyMatch(segment -> segment.type() == TableType.OFFLINE)) {
            console.note(
                    "As in a query, the offline half is left out, because its segments give no time boundary." + whole);
        }
    }

    @Override
    public long read(TimeWindow window, SegmentRecords.Visitor visitor) throws IOException {
        try (ScratchFolder scratch = new ScratchFolder()) {
            long rejects = 0;
            boolean goesOn = true;
            for (Map.Entry<TableType, TableDefinition> half : _halves.entrySet()) {
                TimeWindow part = partOf(window, half.getKey());
                SegmentRecords records = new SegmentRecords(half.getValue(), part, visitor);
                List<LiveSegment> wanted = _segments.stream()
                        .filter(segment -> segment.type() == half.getKey())
                        .filter(segment -> part.meets(segment.startMillis(), segment.endMillis()))
                        .toList();
                for (int i = 0; goesOn && i < wanted.size(); i++) {
                    goesOn = records.read(download(wanted.get(i), scratch.resolve("segment")));
                }
                rejects += records.rejects();
            }
            return rejects;
        }
    }

    private TimeWindow partOf(TimeWindow window, TableType half) {
        if (_boundary.isPresent()) {
            long boundary = _boundary.getAsLong();
            return half == TableType.OFFLINE ? window.upToAndIncluding(boundary) : window.after(boundary);
        }
        return _halves.size() == 2 && half == TableType.OFFLINE ? new TimeWindow(0, 0) : window;
    }

    private Path download(LiveSegment listed, Path folder) throws IOException {
        LiveSegments.Download download = _store.download(listed, folder);
        // A newer version may have moved values into columns that the definition in hand lacks.
        if (download == null || !download.segment().crc().equals(listed.crc())) {
            throw new Failure("The segment " + listed.name() + " of " + _store.table() + " was deleted or replaced"
                    + " while the table was read, so the records are incomplete. Run this again.");
        }
        return download.folder();
    }
}
