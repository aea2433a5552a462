package io.pinotconform.cli.store;

import io.pinotconform.cli.output.RecordFormat;
import io.pinotconform.cli.segment.TimeWindow;
import java.io.IOException;
import org.apache.pinot.spi.config.table.TableType;
import org.jspecify.annotations.Nullable;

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

    /**
     * Which rows of a table on a cluster to read. A folder has only one set of rows.
     *
     * @param half one half of a hybrid table, or null for the rows that a broker would read
     * @param commits whether to commit consuming segments first
     * @param allVersions whether to accept an upsert table, whose segments also hold superseded and deleted rows
     */
    record Selection(@Nullable TableType half, boolean commits, boolean allVersions) {
        public static final Selection COMMITTED = new Selection(null, false, true);
    }
}
