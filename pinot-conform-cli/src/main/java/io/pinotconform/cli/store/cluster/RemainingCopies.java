package io.pinotconform.cli.store.cluster;

import io.pinotconform.cli.definition.TableDefinition;
import io.pinotconform.cli.output.Console;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.commons.lang3.StringUtils;
import org.apache.pinot.spi.config.table.TableConfig;
import org.apache.pinot.spi.config.table.TableType;
import org.apache.pinot.spi.utils.IngestionConfigUtils;

/** Tells where a dropped value outlives the rewriting of a live table. */
final class RemainingCopies {
    private RemainingCopies() {}

    static String describe(List<TableDefinition> halves, OtherWriters writers) {
        List<String> copies = new ArrayList<>();
        for (TableDefinition half : halves) {
            TableConfig table = half.tableConfig();
            TableType type = table.getTableType();
            if (type == TableType.REALTIME) {
                IngestionConfigUtils.getStreamConfigMaps(table).forEach(stream -> copies.add(inStream(stream)));
            } else {
                copies.add("The files that were loaded, and the reject files of those loads, until you delete them.");
            }
            long hidden = writers.hiddenSegments(type);
            if (hidden > 0) {
                boolean isRefresh =
                        "REFRESH".equalsIgnoreCase(IngestionConfigUtils.getBatchSegmentIngestionType(table));
                copies.add(Console.count(hidden, "replaced " + type + " segment") + " on the servers and in the deep"
                        + " store, which queries do not see. The controller's retention task deletes them at its "
                        + (isRefresh ? "first run a day after they were replaced" : "next run")
                        + " (every 6 hours by default). Reverting their lineage entry would bring the values back.");
            }
            copies.add(type + " segments that were deleted before now, in the deep store's Deleted_Segments/"
                    + half.name() + ", " + deletedRetention(table) + ".");
        }
        copies.add("Backups of the deep store, and older versions of its files if it keeps them.");
        return "Copies of any value that was dropped, hashed or redacted may remain in:\n  - "
                + String.join("\n  - ", copies);
    }

    private static String inStream(Map<String, String> stream) {
        String type = stream.get("streamType");
        return "The " + type + " topic " + stream.get("stream." + type + ".topic.name")
                + ", until its own retention ends. Pinot does not know when that is. The consuming segments were"
                + " committed and rewritten, and the servers delete their files.";
    }

    private static String deletedRetention(TableConfig table) {
        String period = table.getValidationConfig().getDeletedSegmentsRetentionPeriod();
        return StringUtils.isBlank(period)
                ? "for 7 days from their deletion, unless controller.deleted.segments.retentionInDays is set"
                : "for " + period + " from their deletion (deletedSegmentsRetentionPeriod)";
    }
}
