package io.pinotconform.cli.definition;

import io.pinotconform.cli.failure.Failure;
import io.pinotconform.config.internal.TableConfigs;
import java.util.ArrayList;
import java.util.List;
import org.apache.pinot.segment.local.utils.SchemaUtils;
import org.apache.pinot.segment.local.utils.TableConfigUtils;
import org.apache.pinot.spi.config.table.TableConfig;
import org.apache.pinot.spi.config.table.ingestion.IngestionConfig;
import org.apache.pinot.spi.data.Schema;
import org.apache.pinot.spi.utils.builder.TableNameBuilder;

/** The checks that a controller runs on a schema and a table config. Each stops at its first fault. */
public final class PinotValidation {
    private PinotValidation() {}

    /** The checks that also apply to a load into a folder. */
    static List<String> problems(TableConfig table, Schema schema) {
        return run(schema::validate, () -> TableConfigUtils.validate(withoutBlock(table), schema));
    }

    public static List<String> onController(TableConfig table, Schema schema) {
        List<String> problems = new ArrayList<>(run(
                () -> SchemaUtils.validate(schema, true),
                () -> TableConfigUtils.validateTableName(table),
                () -> TableConfigUtils.validate(withoutBlock(table), schema)));
        String name = TableNameBuilder.extractRawTableName(table.getTableName());
        if (!name.equals(schema.getSchemaName())) {
            problems.add("A controller finds a table's schema by the table's name. Set schemaName to '" + name + "'.");
        }
        return problems;
    }

    public static List<String> ofHybrid(TableConfig offline, TableConfig realtime) {
        return run(() -> TableConfigUtils.verifyHybridTableConfigs(
                TableNameBuilder.extractRawTableName(offline.getTableName()), offline, realtime));
    }

    /** The plugin lists our block's problems itself. Pinot would stop at the first, and would follow its URIs. */
    private static TableConfig withoutBlock(TableConfig table) {
        TableConfig copy = TableDefinition.copyOf(table);
        IngestionConfig ingestion = copy.getIngestionConfig();
        if (ingestion != null && ingestion.getEnrichmentConfigs() != null) {
            ingestion.getEnrichmentConfigs().removeIf(TableConfigs::isBlock);
        }
        return copy;
    }

    private static List<String> run(Runnable... checks) {
        List<String> problems = new ArrayList<>();
        for (Runnable check : checks) {
            try {
                check.run();
            } catch (RuntimeException e) {
                problems.add(
                        "Pinot refuses it: " + (e.getCause() == null ? "" : e.getMessage() + ": ") + Failure.reason(e));
            }
        }
        return problems;
    }
}
