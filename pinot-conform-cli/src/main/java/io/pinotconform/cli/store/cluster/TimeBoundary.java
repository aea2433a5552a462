package io.pinotconform.cli.store.cluster;

import io.pinotconform.cli.definition.TableDefinition;
import io.pinotconform.cli.failure.Failure;
import io.pinotconform.cli.output.Console;
import io.pinotconform.cli.store.SegmentRecords;
import java.util.List;
import java.util.OptionalLong;
import java.util.concurrent.TimeUnit;
import org.apache.pinot.spi.config.table.TableType;
import org.apache.pinot.spi.data.DateTimeFormatSpec;
import org.apache.pinot.spi.utils.CommonConstants;
import org.apache.pinot.spi.utils.IngestionConfigUtils;
import org.apache.pinot.spi.utils.builder.TableNameBuilder;

/** Finds the last time for which a broker asks a hybrid table's offline half. */
final class TimeBoundary {
    private TimeBoundary() {}

    /** In epoch milliseconds. Without a boundary, a broker asks the realtime half alone. */
    static OptionalLong of(LiveTable table, TableDefinition offline, List<LiveSegment> segments, Console console) {
        DateTimeFormatSpec format = SegmentRecords.timeColumn(offline).getFormatSpec();
        long boundary = setByOperator(table, console);
        if (boundary <= 0) {
            boolean isHourly = format.getColumnUnit() != TimeUnit.DAYS
                    && CommonConstants.Table.PUSH_FREQUENCY_HOURLY.equalsIgnoreCase(
                            IngestionConfigUtils.getBatchSegmentIngestionFrequency(offline.tableConfig()));
            long latest = segments.stream()
                    .filter(segment -> segment.type() == TableType.OFFLINE && segment.rows() != 0)
                    .mapToLong(LiveSegment::endMillis)
                    .filter(end -> end != Long.MAX_VALUE)
                    .max()
                    .orElse(0);
            boundary = latest - (isHourly ? TimeUnit.HOURS : TimeUnit.DAYS).toMillis(1);
        }
        return boundary > 0
                ? OptionalLong.of(format.fromFormatToMillis(format.fromMillisToFormat(boundary)))
                : OptionalLong.empty();
    }

    /** Zero if none is set. The controller shows it only as a part of the ideal state's node in ZooKeeper. */
    private static long setByOperator(LiveTable table, Console console) {
        try {
            String cluster =
                    table.controller().get("/cluster/info").path("clusterName").asText();
            String node = "/" + cluster + "/IDEALSTATES/" + TableNameBuilder.OFFLINE.tableNameWithType(table.name());
            return table.controller()
                    .get("/zk/get?path=" + PinotApi.encode(node))
                    .path("simpleFields")
                    .path(CommonConstants.IdealState.HYBRID_TABLE_TIME_BOUNDARY)
                    .asLong();
        } catch (Failure e) {
            console.note("Cannot tell whether the time boundary was set through the controller, so it is taken from the"
                    + " offline segments. " + e.getMessage());
            return 0;
        }
    }
}
