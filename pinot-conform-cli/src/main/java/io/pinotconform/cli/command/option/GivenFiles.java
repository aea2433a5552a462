package io.pinotconform.cli.command.option;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.pinotconform.cli.definition.JsonFiles;
import io.pinotconform.cli.definition.StoredDefinition;
import io.pinotconform.cli.definition.TableDefinition;
import io.pinotconform.cli.output.Console;
import io.pinotconform.cli.store.Table;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The files of --schema and --table, each of which replaces that part of a stored definition. */
public record GivenFiles(
        @Nullable Path schemaFile, @Nullable Path tableFile) {
    public List<TableDefinition> over(StoredDefinition stored, Table table, Console console) {
        ObjectNode schema = schemaFile == null ? stored.schema() : JsonFiles.read(schemaFile);
        String origin = schemaFile == null ? "the table's schema" : schemaFile.toString();
        List<TableDefinition> kept = stored.tables().stream()
                .map(config -> TableDefinition.of(origin, schema, "The table config", config))
                .toList();
        if (tableFile == null) {
            return kept;
        }
        return table.replaceConfigs(kept, TableDefinition.readAll(origin, schema, tableFile), tableFile, console);
    }
}
