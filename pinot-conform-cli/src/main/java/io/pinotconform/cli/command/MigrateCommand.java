package io.pinotconform.cli.command;

import io.pinotconform.cli.command.option.TableOptions;
import io.pinotconform.cli.input.Input;
import io.pinotconform.cli.migrate.Migration;
import io.pinotconform.cli.output.Console;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "migrate", description = "Rewrites a table config that uses Pinot's built-in transformer.")
public final class MigrateCommand implements Callable<Integer> {
    @Mixin
    private TableOptions _table;

    @Option(
            names = "--sample",
            paramLabel = "INPUT",
            description = "Records to run through both transformers, to count the differences.")
    private @Nullable Path _sample;

    private final Console _console;

    public MigrateCommand(Console console) {
        _console = console;
    }

    @Override
    public Integer call() throws IOException {
        Migration migration = new Migration(_table.schemaFile(), _table.tableFile(), _console);
        _console.println(migration.result());
        _console.out().flush();
        if (!migration.validate()) {
            _console.note("Make these changes in the schema or the old table config, then run migrate again.");
            return ExitCode.SOFTWARE;
        }
        _console.note("The new config is valid, and the schema needs no change.");
        if (_sample != null) {
            migration.compare(Input.of(_sample));
        }
        return ExitCode.OK;
    }
}
