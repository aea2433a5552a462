package io.pinotconform.cli.command;

import io.pinotconform.cli.command.option.AfterLoadOptions;
import io.pinotconform.cli.command.option.DestinationOptions;
import io.pinotconform.cli.command.option.InputOptions;
import io.pinotconform.cli.command.option.LoadOptions;
import io.pinotconform.cli.command.option.SteeringOptions;
import io.pinotconform.cli.command.option.WrongCall;
import io.pinotconform.cli.definition.TableDefinition;
import io.pinotconform.cli.failure.Failure;
import io.pinotconform.cli.input.Input;
import io.pinotconform.cli.load.Destination;
import io.pinotconform.cli.load.Load;
import io.pinotconform.cli.output.Console;
import io.pinotconform.cli.report.Counts;
import io.pinotconform.cli.report.Report;
import io.pinotconform.cli.store.folder.LocalTable;
import io.pinotconform.cli.store.folder.TableFolder;
import io.pinotconform.cli.suggest.ColumnChoice;
import io.pinotconform.cli.suggest.Sampler;
import io.pinotconform.cli.suggest.Steering;
import io.pinotconform.cli.suggest.Suggestion;
import io.pinotconform.cli.suggest.Survey;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "load", description = "Builds Pinot segments from files, and accounts for every record.")
public final class LoadCommand implements Callable<Integer> {
    @Mixin
    private InputOptions _inputs;

    @Option(
            names = "--schema",
            paramLabel = "FILE",
            description = "The Pinot schema. Without it and --table, both are suggested.")
    private @Nullable Path _schema;

    @Option(
            names = "--table",
            paramLabel = "FILE",
            description = "The Pinot table config, with a schemaConforming block. With --controller, its name will do.")
    private @Nullable String _table;

    @Option(names = "--name", paramLabel = "NAME", description = "The name of a suggested table. Default: logs.")
    private @Nullable String _name;

    @Mixin
    private SteeringOptions _steering;

    @Mixin
    private DestinationOptions _destination;

    @Mixin
    private LoadOptions _options;

    @Mixin
    private AfterLoadOptions _after;

    @Option(names = "--dry-run", description = "Check the connection, the config and every record. Write nothing.")
    private boolean _dryRun;

    @Option(names = "--allow-empty", description = "Succeed and do nothing if the folders and globs hold no new file.")
    private boolean _allowEmpty;

    private final Console _console;
    private @Nullable List<Input> _resolved;
    private @Nullable Suggestion _suggestion;
    private boolean _finished;

    public LoadCommand(Console console) {
        _console = console;
    }

    @Override
    public Integer call() throws IOException {
        // This is checked first, so that a wrong call is never reported as a failed load.
        _inputs.requireSome();
        _after.settings().check();
        if (!_steering.steering().equals(Steering.NONE) && (_schema != null || _table != null)) {
            throw new WrongCall("--column, --time-column, --drop and --min-fill are for a suggested table. With"
                    + " --schema or --table, make the change in the schema and the table config.");
        }
        if (_allowEmpty && hasNoInput()) {
            _console.note("There is no input, so nothing was loaded.");
            return ExitCode.OK;
        }
        try (Load load = new Load(_options.settings(), !_dryRun && _destination.out() != null, _console)) {
            if (_dryRun) {
                dryRun(load);
            } else {
                load(load);
            }
        }
        return ExitCode.OK;
    }

    /** The one place that turns --schema and --table into a table. */
    private TableDefinition definition(Load load) throws IOException {
        Path folder = _schema == null && _table == null ? _destination.tableFolder() : null;
        TableDefinition definition;
        if (folder == null) {
            if (_name != null) {
                throw new WrongCall("--name is for a suggested table. Use --table.");
            }
            definition = _destination.definition(_schema, _table);
        } else {
            definition = TableFolder.isOne(folder) ? storedIn(folder) : suggest();
        }
        load.check(definition);
        return definition;
    }

    private TableDefinition storedIn(Path folder) throws IOException {
        TableDefinition stored = new LocalTable(folder).definition();
        Steering steering = _steering.steering();
        List<String> unmet = steering.unmetBy(stored.plan().roles());
        if (!unmet.isEmpty()) {
            throw new WrongCall(folder + " has a table already, which does not follow " + String.join(", ", unmet)
                    + ". Change it with promote or rewrite, or load into a new folder.");
        }
        if (steering.minFill() != null) {
            _console.note("--min-fill changes nothing, because " + folder + " has a table already.");
        }
        return stored;
    }

    private TableDefinition suggest() throws IOException {
        String name = Suggestion.tableName(_name == null ? "" : _name);
        _suggestion = new Suggestion(
                Survey.of(inputs(), Sampler.DEFAULT_RECORDS, _steering.steering(), _console), name, null, null);
        _suggestion
                .reshaping()
                .forEach(each -> _console.note(
                        "Chose " + each.choice() + " for " + each.subject() + ": " + each.reason() + "."));
        _console.note("With no schema given, the table is named " + name + " and has the columns "
                + _suggestion.columns().stream().map(ColumnChoice::name).toList()
                + ". All else is in indexableExtras.");
        if (!_suggestion.emailPaths().isEmpty()) {
            _console.note("There are e-mail addresses at " + _suggestion.emailPaths()
                    + ". They are stored unless the table has email in patternsToRedact.");
        }
        _suggestion.warnings().forEach(warning -> _console.note("warning: " + warning));
        return _suggestion.draft().definition();
    }

    private void dryRun(Load load) throws IOException {
        TableDefinition definition = definition(load);
        List<Input> inputs = inputs();
        _destination.check(definition);
        load.dryRun(definition, inputs);
        Counts total = load.report(_destination.name(), null).total();
        _console.note("Dry run: read " + Console.count(total.recordsRead(), "record") + " from "
                + Console.count(inputs.size(), "input") + ", and found " + Console.count(total.rejected(), "reject")
                + ". Nothing was written.");
        noteLosses(total);
    }

    private void load(Load load) throws IOException {
        load.whenStopped(error -> stopped(load, error));
        try {
            TableDefinition definition = definition(load);
            List<Input> inputs = inputs();
            try (Destination destination = _destination.open(definition, _console)) {
                requireStillCurrent(definition);
                Path out = _destination.out();
                if (out != null) {
                    Report.remove(out);
                }
                load.run(definition, inputs, destination);
            }
        } catch (WrongCall e) {
            throw e;
        } catch (IOException | RuntimeException | Error e) {
            load.beginEnding();
            String reason = e instanceof Failure ? String.valueOf(e.getMessage()) : Failure.reason(e);
            if (!load.isCommitted()) {
                finish(load, reason, load.files());
                throw e;
            }
            _console.note("warning: the working files could not be removed: " + reason);
        }
        finish(load, null, load.files());
    }

    /** A definition that was not given was settled before the folder was locked, and must not undo a later change. */
    private void requireStillCurrent(TableDefinition definition) throws IOException {
        Path folder = _schema == null && _table == null ? _destination.tableFolder() : null;
        if (folder != null && TableFolder.isOne(folder) && !definition.isSameAs(new LocalTable(folder).definition())) {
            throw new Failure("The table in " + folder + " changed as this load began. Run it again.");
        }
    }

    /** A stop is no fault of the inputs, so they stay where they are. */
    private synchronized void stopped(Load load, @Nullable String error) {
        if (!_finished) {
            if (error != null) {
                _console.note("error: " + error);
            }
            finish(load, error, List.of());
        }
    }

    /** The outcome is final, and nothing here changes it. */
    private synchronized void finish(Load load, @Nullable String error, List<Path> toMove) {
        _finished = true;
        Report report = load.report(_destination.name(), error);
        if (report.succeeded()) {
            summarise(report);
        }
        Path out = _destination.out();
        if (out != null) {
            try {
                report.write(out);
                load.writeRejects(out);
                _console.note("Report: " + out.resolve("report.html"));
                if (_suggestion != null && report.succeeded()) {
                    _suggestion.writePage(out);
                    _console.note("Profile: " + out.resolve("profile.html"));
                }
            } catch (IOException | RuntimeException e) {
                _console.note("warning: the report could not be written: " + Failure.reason(e));
            }
        }
        _after.settings().finish(report, toMove, _console);
    }

    private void summarise(Report report) {
        Counts total = report.total();
        _console.note("Loaded " + Console.count(total.rowsLoaded(), "row") + " into " + report.destination() + ", in "
                + Console.count(report.segments(), "new segment") + ", from "
                + Console.count(total.recordsRead(), "record") + ".");
        if (total.rejected() > 0) {
            Path out = _destination.out();
            _console.note("Rejected " + Console.count(total.rejected(), "record")
                    + (out == null ? ". Give --out DIR to keep rejects." : ": see " + out.resolve(Load.REJECTS) + "."));
        }
        noteLosses(total);
    }

    private void noteLosses(Counts total) {
        if (total.filtered() > 0) {
            _console.note("The table's filter left out " + Console.count(total.filtered(), "record") + ".");
        }
        if (total.duplicates() > 0) {
            _console.note("Left out " + Console.count(total.duplicates(), "duplicate") + ".");
        }
        total.misfits()
                .forEach((column, count) ->
                        _console.note(Console.count(count, "value") + " did not fit the column " + column + "."));
    }

    private boolean hasNoInput() {
        try {
            return foundInputs().isEmpty();
        } catch (Failure e) {
            // The load meets it again, and reports it.
            return false;
        }
    }

    private List<Input> inputs() {
        List<Input> inputs = foundInputs();
        if (inputs.isEmpty()) {
            throw new Failure("There is no input other than what earlier loads wrote or moved.");
        }
        return inputs;
    }

    /** Files that earlier loads wrote or moved are left out, unless the user names them or their folder. */
    private List<Input> foundInputs() {
        Path out = _destination.out();
        if (_resolved == null) {
            _resolved = _inputs.resolve(_allowEmpty);
        }
        List<Input> inputs = without(_resolved, _after.settings()::isMoved);
        if (out != null) {
            inputs = without(
                    inputs,
                    file -> file.toAbsolutePath()
                            .normalize()
                            .startsWith(out.toAbsolutePath().normalize()));
        }
        return inputs;
    }

    private List<Input> without(List<Input> inputs, Predicate<Path> isOurs) {
        List<String> names = _inputs.names();
        if (names.isEmpty() || names.stream().map(Path::of).anyMatch(isOurs)) {
            return inputs;
        }
        return inputs.stream()
                .filter(input -> input.file() == null || !isOurs.test(input.file()))
                .toList();
    }
}
