package org.apache.pinot.plugin.minion.tasks.refreshsegment;

import io.pinotconform.testing.Segments;
import io.pinotconform.testing.TableFolder;
import io.pinotconform.testing.TestTable;
import java.io.File;

/** Makes the calls of Pinot's refresh task, which the project does not depend on, from that task's package. */
public final class StandInRefreshTask {
    private StandInRefreshTask() {}

    public static File run(TestTable table, TableFolder files, File segment) throws Exception {
        return Segments.build(table, files, Segments.open(segment));
    }
}
