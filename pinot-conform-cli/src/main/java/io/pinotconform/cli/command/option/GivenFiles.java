package io.pinotconform.cli.command.option;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.pinotconform.cli.definition.JsonFiles;
import io.pinotconform.cli.definition.StoredDefinition;
import io.pinotconform.cli.definition.TableDefinition;
import io.pinotconform.cli.output.Console;
import io.pinotconform.cli.output.Failure;
import io.pinotconform.cli.table.LocalTable;
import io.pinotconform.cli.table.Table;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.apache.pinot.spi.config.table.TableType;
import org.jspecify.annotations.Nullable;

/** The files of --schema and --table, each of which replaces that part of a stored definition. */
public record GivenFiles(
        @Nullable Path schemaFile, @Nullable Path tableFile) {
    /** A folder has one config. On a cluster, a half whose config is not given stays as it is, and none is added. */
    public List<TableDefinition> over(StoredDefinition stored, Table table, Console console) {
        ObjectNode schema = schemaFile == null ? stored.schema() : JsonFiles.read(schemaFile);
        String origin = schemaFile == null ? "the table's schema" : schemaFile.toString();
        List<TableDefinition> kept = stored.tables().stream()
                .map(config -> TableDefinition.of(origin, schema, "The table config", config))
                .toList();
        if (tableFile == null) {
            return kept;
        }
        List<TableDefinition> given = TableDefinition.readHalves(origin, schema, tableFile);
        if (table instanceof LocalTable) {
            return given.subList(0, 1);
        }
        Map<TableType, TableDefinition> halves = byType(kept);
        Map<TableType, TableDefinition> replaced = byType(given);
        if (!halves.keySet().containsAll(replaced.keySet())) {
            throw new Failure(tableFile + " has the table types " + replaced.keySet() + ", but " + table + " has only "
                    + halves.keySet() + ". Give the config of a half that exists.");
        }
        if (replaced.size() < halves.size()) {
            console.note("warning: " + tableFile + " has one half of a hybrid table. The other half keeps its config,"
                    + " and so drops only what it drops today.");
        }
        halves.putAll(replaced);
        return List.copyOf(halves.values());
    }

    private static Map<TableType, TableDefinition> byType(List<TableDefinition> halves) {
        Map<TableType, TableDefinition> byType = new EnumMap<>(TableType.class);
        halves.forEach(half -> byType.put(half.tableConfig().getTableType(), half));
        return byType;
    }
}
