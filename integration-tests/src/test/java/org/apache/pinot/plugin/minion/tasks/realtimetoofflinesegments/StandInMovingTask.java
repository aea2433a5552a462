package org.apache.pinot.plugin.minion.tasks.realtimetoofflinesegments;

import java.io.File;
import java.util.concurrent.Callable;

/** Makes calls from the package of Pinot's realtime-to-offline task, which the project does not depend on. */
public final class StandInMovingTask {
    private StandInMovingTask() {}

    public static File run(Callable<File> steps) throws Exception {
        return steps.call();
    }
}
