package io.pinotconform.cli.drift;

import io.pinotconform.cli.folder.SegmentRecords;
import io.pinotconform.cli.folder.TableFolder;
import io.pinotconform.cli.output.Failure;
import io.pinotconform.cli.output.RecordFormat;
import io.pinotconform.cli.table.LocalTable;
import io.pinotconform.cli.table.Table;
import java.io.IOException;

/** The records that a table has stored. */
public final class TableRecords {
    private TableRecords() {}

    public static void restore(Table table, RecordFormat.Sink sink) throws IOException {
        if (!(table instanceof LocalTable local)) {
            throw new Failure("The stored rows of a live table cannot be read. Give a folder.");
        }
        SegmentRecords.restore(TableFolder.open(local.folder()), sink);
    }
}
