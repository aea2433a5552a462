package io.pinotconform.cli;

import io.pinotconform.cli.output.Console;
import io.pinotconform.cli.table.Restorer;
import io.pinotconform.cli.table.TableFolder;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Parameters;

@Command(name = "restore", description = "Prints the original records as JSON Lines, in load order.")
final class RestoreCommand implements Callable<Integer> {
    @Parameters(paramLabel = "DIR", description = "A folder that load wrote.")
    private Path _folder;

    private final Console _console;

    RestoreCommand(Console console) {
        _console = console;
    }

    @Override
    public Integer call() throws IOException {
        long rejects = Restorer.restore(TableFolder.open(_folder), _console::println);
        if (rejects > 0) {
            _console.note("Left out " + Console.count(rejects, "row") + " with a reject in place of a record.");
        }
        return ExitCode.OK;
    }
}
