package io.pinotconform.cli;

import io.pinotconform.cli.migrate.Migration;
import io.pinotconform.cli.output.Console;
import io.pinotconform.cli.table.InputFile;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Option;

@Command(name = "migrate", description = "Rewrites a table config that uses Pinot's built-in transformer.")
final class MigrateCommand implements Callable<Integer> {
    @Option(names = "--schema", required = true, paramLabel = "FILE", description = "The Pinot schema.")
    private Path _schema;

    @Option(
            names = "--table",
            required = true,
            paramLabel = "FILE",
            description = "The table config, with a schemaConformingTransformerConfig.")
    private Path _table;

    @Option(
            names = "--sample",
            paramLabel = "INPUT",
            description = "JSON records to run through both, to count what would be stored differently.")
    private @Nullable Path _sample;

    private final Console _console;

    MigrateCommand(Console console) {
        _console = console;
    }

    @Override
    public Integer call() throws IOException {
        InputFile sample = _sample == null ? null : new InputFile(_sample);
        Migration migration = new Migration(_schema, _table, _console);
        _console.println(migration.result());
        _console.out().flush();
        if (!migration.validate()) {
            _console.note("Make these changes in the schema or the old table config, then run migrate again.");
            return ExitCode.SOFTWARE;
        }
        _console.note("The new config is valid, and the schema needs no change.");
        if (sample != null) {
            migration.compare(sample);
        }
        return ExitCode.OK;
    }
}
