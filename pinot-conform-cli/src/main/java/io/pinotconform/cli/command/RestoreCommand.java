package io.pinotconform.cli.command;

import io.pinotconform.cli.command.option.OutputOptions;
import io.pinotconform.cli.command.option.TableArgument;
import io.pinotconform.cli.command.option.TimeOptions;
import io.pinotconform.cli.command.option.WrongCall;
import io.pinotconform.cli.output.Console;
import io.pinotconform.cli.output.RecordFormat;
import io.pinotconform.cli.segment.TimeWindow;
import io.pinotconform.cli.store.SegmentRecords;
import io.pinotconform.cli.store.Table;
import io.pinotconform.cli.store.TableRecords;
import java.io.IOException;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "restore", description = "Prints the original records.")
public final class RestoreCommand implements Callable<Integer> {
    @Mixin
    private TableArgument _table;

    @Mixin
    private TimeOptions _times;

    @Option(
            names = "--commit",
            description = "Commits a live table's consuming segments first, so that their rows are restored too.")
    private boolean _commits;

    @Option(
            names = "--all-versions",
            description = "Restores a live upsert table, with the rows that were superseded or deleted.")
    private boolean _allVersions;

    @Option(
            names = "--format",
            paramLabel = "json|json-array|csv",
            description = "json, the default, is one record a line.")
    private RecordFormat _format = RecordFormat.JSON;

    @Mixin
    private OutputOptions _output;

    private final Console _console;
    private long _rejects;

    public RestoreCommand(Console console) {
        _console = console;
    }

    @Override
    public Integer call() throws IOException {
        TimeWindow window = _times.window();
        Table table = _table.table();
        if (!_table.hasController() && (_commits || _allVersions)) {
            throw new WrongCall(
                    "--commit and --all-versions are for a live table. Give --controller, or leave them out.");
        }
        TableRecords records =
                table.records(new TableRecords.Selection(_table.half(), _commits, _allVersions), _console);
        if (!window.isAll()) {
            _console.note("Restoring the rows whose time is " + _times.describe() + ".");
        }
        RecordFormat.Source source = sink -> _rejects = records.read(window, SegmentRecords.Visitor.ofAll(sink));
        _output.write(_console, out -> _format.write(source, out));
        _output.noteSuffix(_format, _console);
        if (_rejects > 0) {
            _console.note("Left out " + Console.count(_rejects, "row") + " with a reject in place of a record.");
        }
        return ExitCode.OK;
    }
}
