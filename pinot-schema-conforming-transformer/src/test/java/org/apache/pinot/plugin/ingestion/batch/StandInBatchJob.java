package org.apache.pinot.plugin.ingestion.batch;

import io.pinotconform.testing.Segments;
import io.pinotconform.testing.TableFolder;
import io.pinotconform.testing.TestTable;
import java.io.File;
import org.apache.pinot.spi.data.readers.RecordReader;

/** Makes the calls of Pinot's batch job, which the project does not depend on, from that job's package. */
public final class StandInBatchJob {
    private StandInBatchJob() {}

    public static File run(TestTable table, TableFolder files, RecordReader reader) throws Exception {
        return Segments.build(table, files, reader);
    }
}
