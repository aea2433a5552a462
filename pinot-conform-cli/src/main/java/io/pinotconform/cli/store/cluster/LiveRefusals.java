package io.pinotconform.cli.store.cluster;

import com.fasterxml.jackson.databind.JsonNode;
import io.pinotconform.cli.definition.StoredDefinition;
import io.pinotconform.cli.definition.TableDefinition;
import io.pinotconform.cli.evolve.SegmentRewriter;
import io.pinotconform.cli.failure.Failure;
import io.pinotconform.config.internal.BlockJson;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.apache.commons.lang3.StringUtils;
import org.apache.pinot.spi.config.table.TableConfig;
import org.apache.pinot.spi.config.table.TableType;

/** What cannot be done safely on a cluster, beyond what {@link SegmentRewriter} refuses anywhere. */
final class LiveRefusals {
    private LiveRefusals() {}

    static void checkTable(LiveTable table, StoredDefinition current) {
        for (TableDefinition half : current.tableConfigs()) {
            TableConfig config = half.tableConfig();
            if (config.getTableType() == TableType.REALTIME
                    && StringUtils.isNotBlank(config.getValidationConfig().getRetentionTimeValue())
                    && Consumers.arePaused(table)) {
                throw new Failure("Consumption of " + table + " is paused, so each partition's last segment alone has"
                        + " the offset to resume from. Pinot's retention spares that segment only until it is"
                        + " replaced. Resume consumption first.");
            }
        }
        LiveSegments segments = new LiveSegments(table);
        segments.list().stream()
                .filter(LiveSegment::isCommitted)
                .filter(segment -> segment.rows() != 0)
                .forEach(segments::checkDownloadable);
    }

    static void checkChange(LiveTable table, StoredDefinition current, StoredDefinition next) {
        if (!names(next).equals(names(current))
                || next.tables().size() != current.tables().size()) {
            throw new Failure("The table config is for " + names(next) + ", but " + table + " is " + names(current)
                    + ". Give a hybrid table's two configs in one file, as GET /tables/" + table.name()
                    + " returns them.");
        }
        if (next.tableConfigs()
                .get(0)
                .schema()
                .equals(current.tableConfigs().get(0).schema())) {
            return;
        }
        List<String> own = List.of("/schemas/" + table.name(), "/tables/" + table.name() + "/schema");
        for (JsonNode config : next.tables()) {
            for (BlockJson block : BlockJson.in(config)) {
                String uri = block.schemaUri();
                if (uri != null && !(uri.startsWith("http") && own.stream().anyMatch(uri::endsWith))) {
                    throw new Failure("The block's schemaURI names a copy of the schema, so new rows and tasks would"
                            + " not follow this change. Point it at "
                            + table.controller().url() + own.get(0)
                            + ", and tableConfigURI at the controller too.");
                }
            }
        }
    }

    private static Set<String> names(StoredDefinition definition) {
        Set<String> names = new TreeSet<>();
        definition.tableConfigs().forEach(half -> names.add(half.tableConfig().getTableName()));
        return names;
    }
}
