package io.pinotconform.cli;

import io.pinotconform.cli.folder.SegmentRecords;
import io.pinotconform.cli.folder.TableFolder;
import io.pinotconform.cli.output.Console;
import io.pinotconform.cli.output.RecordFormat;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "restore", description = "Prints the original records, in load order.")
final class RestoreCommand implements Callable<Integer> {
    @Parameters(paramLabel = "DIR", description = "A folder that load wrote.")
    private Path _folder;

    @Option(
            names = "--format",
            paramLabel = "json|json-array|csv",
            description = "json, the default, is one record a line.")
    private RecordFormat _format = RecordFormat.JSON;

    @Mixin
    private OutputOptions _output;

    private final Console _console;
    private long _rejects;

    RestoreCommand(Console console) {
        _console = console;
    }

    @Override
    public Integer call() throws IOException {
        TableFolder table = TableFolder.open(_folder);
        _output.write(_console, out -> _format.write(sink -> _rejects = SegmentRecords.restore(table, sink), out));
        if (_rejects > 0) {
            _console.note("Left out " + Console.count(_rejects, "row") + " with a reject in place of a record.");
        }
        return ExitCode.OK;
    }
}
