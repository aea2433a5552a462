package io.pinotconform.cli.table;

import io.pinotconform.cli.folder.SegmentRecords;
import io.pinotconform.cli.folder.TableFolder;
import io.pinotconform.cli.output.Console;
import io.pinotconform.cli.output.RecordFormat;
import io.pinotconform.cli.segment.TimeWindow;
import java.io.IOException;

/** The records of a table, as it was when they were opened. They can be read more than once. */
public interface TableRecords {
    /**
     * Streams the records in the window, one segment at a time, until the visitor stops.
     *
     * @return the number of rows that were passed over because they hold a reject and no record
     */
    long read(TimeWindow window, SegmentRecords.Visitor visitor) throws IOException;

    default void forEach(RecordFormat.Sink sink) throws IOException {
        read(TimeWindow.ALL, SegmentRecords.Visitor.ofAll(sink));
    }

    /** The console is told of rows that a query would see and these records lack, and the other way round. */
    static TableRecords open(Table table, Console console) throws IOException {
        if (table instanceof LiveTable live) {
            return new LiveRecords(live, live.halves(), console);
        }
        TableFolder folder = TableFolder.open(((LocalTable) table).folder());
        return (window, visitor) -> {
            SegmentRecords records = new SegmentRecords(folder.definition(), window, visitor);
            records.read(folder);
            return records.rejects();
        };
    }
}
