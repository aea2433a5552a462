package io.pinotconform.cli.command.option;

import io.pinotconform.cli.definition.TableDefinition;
import java.nio.file.Path;
import picocli.CommandLine.Option;

/** The options that name a table's definition. */
public final class TableOptions {
    @Option(names = "--schema", required = true, paramLabel = "FILE", description = "The Pinot schema.")
    private Path _schema;

    @Option(names = "--table", required = true, paramLabel = "FILE", description = "The Pinot table config.")
    private Path _table;

    public Path schemaFile() {
        return _schema;
    }

    public Path tableFile() {
        return _table;
    }

    public TableDefinition read() {
        return TableDefinition.read(_schema, _table);
    }
}
