package io.pinotconform.cli.command;

import io.pinotconform.cli.check.TableCheck;
import io.pinotconform.cli.command.option.InputOptions;
import io.pinotconform.cli.command.option.SampleOptions;
import io.pinotconform.cli.command.option.TableArgument;
import io.pinotconform.cli.command.option.WrongCall;
import io.pinotconform.cli.definition.PendingPaths;
import io.pinotconform.cli.definition.StoredDefinition;
import io.pinotconform.cli.definition.TableDefinition;
import io.pinotconform.cli.drift.Drift;
import io.pinotconform.cli.failure.Failure;
import io.pinotconform.cli.output.Console;
import io.pinotconform.cli.output.RecordFormat;
import io.pinotconform.cli.output.ResultFormat;
import io.pinotconform.cli.store.SegmentRecords;
import io.pinotconform.cli.store.Table;
import io.pinotconform.cli.store.TableRecords;
import io.pinotconform.cli.store.folder.TableFolder;
import io.pinotconform.cli.suggest.Sampler;
import io.pinotconform.cli.suggest.TableDraft;
import io.pinotconform.engine.ConformPlan;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

@Command(
        name = "drift",
        description = {
            "Shows how records have moved away from their table.",
            "Name the table by --schema and --table, or as the first INPUT: a folder that load wrote, or with"
                    + " --controller a table's name. With no other input, that table's stored rows are read."
        })
public final class DriftCommand implements Callable<Integer> {
    private enum FailOn {
        NEW,
        MISFIT,
        EMPTY,
        ANY
    }

    @Mixin
    private InputOptions _inputs;

    @Option(names = "--controller", paramLabel = "URL", description = TableArgument.CONTROLLER_HELP)
    private @Nullable String _controller;

    @Option(names = "--schema", paramLabel = "FILE", description = "The Pinot schema.")
    private @Nullable Path _schema;

    @Option(names = "--table", paramLabel = "FILE", description = "The Pinot table config.")
    private @Nullable Path _table;

    @Option(
            names = "--segments",
            paramLabel = "DIR",
            description = "A folder of the table's unpacked segments, to read.")
    private @Nullable Path _segments;

    @Mixin
    private SampleOptions _sample;

    @Option(
            names = "--out",
            paramLabel = "DIR",
            description = "Where to write schema.json and table.json with the new columns.")
    private @Nullable Path _out;

    @Option(
            names = "--fail-on",
            paramLabel = "new|misfit|empty|any",
            split = ",",
            description = "Exit with 1 on a finding of these kinds.")
    private Set<FailOn> _failOn = EnumSet.noneOf(FailOn.class);

    @Spec
    private CommandSpec _command;

    private final Console _console;

    public DriftCommand(Console console) {
        _console = console;
    }

    @Override
    public Integer call() throws IOException {
        Integer maxColumns = _sample.maxColumns();
        Table table = table();
        StoredDefinition definition = definition(table);
        if (_out != null) {
            TableFolder.refuseAsTarget(_out);
        }
        Drift.Result result = measure(Drift.halfWithBlock(definition), table).finish(maxColumns);
        if (result.records() == 0) {
            throw new Failure("The table accepts none of the records, or there are none.");
        }
        print(result);
        if (_out != null) {
            StoredDefinition next = TableDraft.withColumns(definition, result.newColumns());
            TableDraft.require(TableCheck.ofChange(next.tableConfigs(), definition.tableConfigs()));
            TableDraft.write(next, _out);
            _console.note("Wrote schema.json and table.json to " + _out + ", with "
                    + Console.count(result.newColumns().size(), "new column") + ".");
        }
        boolean fails = result.observations().stream()
                .filter(finding -> finding.topic() != Drift.Topic.SPACE)
                .anyMatch(finding -> _failOn.contains(FailOn.ANY)
                        || _failOn.contains(FailOn.valueOf(finding.topic().name())));
        return fails ? ExitCode.SOFTWARE : ExitCode.OK;
    }

    private @Nullable Table table() {
        Path first = _inputs.takeFirst(path -> _controller != null || TableFolder.isOne(path));
        if (first == null && _controller != null) {
            throw new WrongCall("--controller needs the table's name.");
        }
        return first == null ? null : TableArgument.of(first.toString(), _controller);
    }

    private StoredDefinition definition(@Nullable Table table) throws IOException {
        if (_schema != null && _table != null) {
            return PendingPaths.settled(StoredDefinition.of(TableDefinition.readAll(_schema, _table)));
        }
        if (table == null || _schema != null || _table != null) {
            throw new ParameterException(
                    _command.commandLine(),
                    "Give --schema and --table, a folder that load wrote, or a table's name and --controller.");
        }
        return PendingPaths.settled(table.stored());
    }

    private Drift measure(TableDefinition definition, @Nullable Table table) throws IOException {
        ConformPlan plan = definition.plan();
        Drift drift = new Drift(plan);
        RecordFormat.Sink stored = record -> drift.add(record.getBytes(StandardCharsets.UTF_8), false);
        if (_segments != null) {
            if (table != null || !_inputs.isEmpty()) {
                throw new ParameterException(_command.commandLine(), "Give either --segments or inputs.");
            }
            SegmentRecords.restoreUnpacked(definition, _segments, stored);
        } else if (table != null && _inputs.isEmpty()) {
            table.records(TableRecords.Selection.COMMITTED, _console).forEach(stored);
        } else {
            Sampler.read(_inputs.resolve(), plan, _sample.limit(), drift::add, _console);
        }
        return drift;
    }

    private void print(Drift.Result result) throws IOException {
        ResultFormat.TABLE.write(
                List.of("finding", "path or column", "detail"),
                result.observations().stream()
                        .map(each -> new Object[] {
                            each.topic().name().toLowerCase(Locale.ROOT), each.subject(), each.detail()
                        })
                        .toList(),
                _console.out());
        _console.out().flush();
        if (result.rejected() > 0) {
            _console.note("The table rejects " + Console.count(result.rejected(), "record")
                    + ", which are not counted here.");
        }
    }
}
