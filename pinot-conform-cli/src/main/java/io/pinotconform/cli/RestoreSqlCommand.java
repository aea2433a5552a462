package io.pinotconform.cli;

import io.pinotconform.cli.definition.TableDefinition;
import io.pinotconform.cli.output.Console;
import io.pinotconform.cli.table.LocalTable;
import io.pinotconform.engine.RestoreSql;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ArgGroup;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Parameters;

@Command(name = "restore-sql", description = "Prints the SELECT expression that gives the original records in SQL.")
final class RestoreSqlCommand implements Callable<Integer> {
    @ArgGroup(multiplicity = "1")
    private Source _source = new Source();

    private final Console _console;

    RestoreSqlCommand(Console console) {
        _console = console;
    }

    @Override
    public Integer call() throws IOException {
        TableDefinition table =
                _source._files == null ? new LocalTable(_source._folder).definition() : _source._files.read();
        _console.println(RestoreSql.expression(table.plan(), table.columnsWithoutNulls()));
        return ExitCode.OK;
    }

    private static final class Source {
        @Parameters(paramLabel = "DIR", description = "A folder that load wrote.")
        private Path _folder;

        @ArgGroup(exclusive = false)
        private @Nullable TableOptions _files;
    }
}
