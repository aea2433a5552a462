package org.apache.pinot.plugin.segmentwriter.filebased;

import java.io.File;
import java.util.concurrent.Callable;

/** Makes calls from the package of Pinot's segment writer, which the project does not depend on. */
public final class StandInSegmentWriter {
    private StandInSegmentWriter() {}

    public static File run(Callable<File> steps) throws Exception {
        return steps.call();
    }
}
