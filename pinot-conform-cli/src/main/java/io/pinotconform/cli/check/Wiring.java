package io.pinotconform.cli.check;

import io.pinotconform.config.ConfigException;
import io.pinotconform.config.internal.BlockJson;
import io.pinotconform.config.internal.Layout;
import io.pinotconform.config.internal.TableConfigs;
import io.pinotconform.plugin.ConformingMessageDecoder;
import io.pinotconform.plugin.ConformingRecordReader;
import io.pinotconform.plugin.SchemaConformingTransformer;
import java.util.List;
import java.util.Map;
import org.apache.pinot.spi.config.table.TableConfig;
import org.apache.pinot.spi.config.table.TableType;

/** Whether whole records reach the plugin, as far as a table config shows it. */
final class Wiring {
    private static final String OUR_DECODER = ConformingMessageDecoder.class.getName();

    private Wiring() {}

    static void checkDecoders(TableConfig table, List<Finding> findings) {
        boolean hasUris = BlockJson.in(table.toJsonNode()).stream().anyMatch(block -> block.schemaUri() != null);
        for (Map<String, String> stream : TableConfigs.streams(table)) {
            String prefix = "stream." + stream.get("streamType") + ".decoder.";
            String decoder = stream.get(prefix + "class.name");
            String delegate = stream.get(prefix + "prop.delegate");
            String useOurs = "Set " + prefix + "class.name to " + OUR_DECODER;
            if (decoder == null) {
                continue;
            }
            if (decoder.endsWith(OUR_DECODER)) {
                if (delegate != null) {
                    findings.add(Finding.warning("The delegate " + delegate
                            + " reads each message first, and what it changes"
                            + " cannot be restored. If the messages are JSON, remove " + prefix + "prop.delegate."));
                }
            } else if (hasUris) {
                findings.add(Finding.warning("On the enricher route " + decoder
                        + " reads each message first, and what it" + " changes cannot be restored. " + useOurs + "."));
            } else {
                findings.add(Finding.problem("The decoder is " + decoder
                        + " and the block has no schemaURI, so no record" + " would be conformed. " + useOurs
                        + ", or add schemaURI and tableConfigURI to the block."));
            }
        }
    }

    /** Asks the enricher itself, which refuses a stream whose fields Pinot would withhold. */
    static void checkEnricher(Layout layout, List<Finding> findings) {
        if (layout.config().schemaUri() == null) {
            return;
        }
        try {
            boolean getsAllFields = new SchemaConformingTransformer(layout.tableConfig(), layout.schema())
                    .getInputColumns()
                    .isEmpty();
            if (!getsAllFields && layout.tableConfig().getTableType() == TableType.OFFLINE) {
                findings.add(Finding.warning(
                        "Pinot withholds unknown fields from this table's enricher, so a job with another"
                                + " reader than " + ConformingRecordReader.class.getName()
                                + " fails. Use that reader, or list the block first."));
            }
        } catch (ConfigException e) {
            e.problems().forEach(problem -> findings.add(Finding.problem(problem)));
        }
    }

    /** For a table whose stored rows a task rebuilds, which is the offline half if rows are moved there. */
    static void checkRebuilt(StoredTable table, List<Finding> findings) {
        if (table.filter() != null && table.layout().config().schemaUri() == null) {
            findings.add(Finding.problem("Minion tasks run the filter of "
                    + table.layout().tableConfig().getTableName()
                    + " again, and stop because it would not see the fields as at ingestion. Add schemaURI and"
                    + " tableConfigURI to the block."));
        }
    }
}
