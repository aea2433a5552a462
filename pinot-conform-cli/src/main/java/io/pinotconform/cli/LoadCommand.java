package io.pinotconform.cli;

import io.pinotconform.cli.output.Console;
import io.pinotconform.cli.table.Loader;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "load", description = "Builds Pinot segments from JSON files.")
final class LoadCommand implements Callable<Integer> {
    @Parameters(
            arity = "1..*",
            paramLabel = "INPUT",
            description = "JSON Lines, a JSON array or a run of objects; plain or gzip.")
    private List<Path> _inputs;

    @Mixin
    private TableOptions _table;

    @Option(
            names = "--out",
            required = true,
            paramLabel = "DIR",
            description = "The table's folder. It is created, or added to.")
    private Path _out;

    private final Console _console;

    LoadCommand(Console console) {
        _console = console;
    }

    @Override
    public Integer call() throws IOException {
        Loader.Summary added = new Loader(_table.read(), _console).load(_inputs, _out);
        _console.note("Loaded " + Console.count(added.rows(), "row") + " into " + _out + ", in "
                + Console.count(added.segments(), "new segment") + ".");
        if (added.filtered() > 0) {
            _console.note("The table's filter left out " + Console.count(added.filtered(), "record") + ".");
        }
        return ExitCode.OK;
    }
}
