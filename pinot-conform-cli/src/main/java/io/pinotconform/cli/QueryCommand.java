package io.pinotconform.cli;

import io.pinotconform.cli.folder.TableFolder;
import io.pinotconform.cli.output.Console;
import io.pinotconform.cli.output.ResultFormat;
import io.pinotconform.cli.sql.QueryResult;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "query", description = "Runs SQL on a loaded folder, with Pinot's own engine.")
final class QueryCommand implements Callable<Integer> {
    @Parameters(index = "0", paramLabel = "DIR", description = "A folder that load wrote.")
    private Path _folder;

    @Parameters(index = "1", paramLabel = "SQL", description = "One query, in quotes.")
    private String _sql;

    @Option(
            names = "--format",
            paramLabel = "table|json|json-array|csv",
            description = "json is one object a line. Default: table.")
    private ResultFormat _format = ResultFormat.TABLE;

    @Mixin
    private OutputOptions _output;

    private final Console _console;

    QueryCommand(Console console) {
        _console = console;
    }

    @Override
    public Integer call() throws IOException {
        QueryResult result = TableFolder.open(_folder).query(_sql);
        _output.write(_console, out -> _format.write(result.columns(), result.rows(), out));
        result.warnings().forEach(_console::note);
        return ExitCode.OK;
    }
}
