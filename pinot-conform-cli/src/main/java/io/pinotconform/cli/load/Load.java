package io.pinotconform.cli.load;

import io.pinotconform.cli.definition.TableDefinition;
import io.pinotconform.cli.failure.Failure;
import io.pinotconform.cli.input.Input;
import io.pinotconform.cli.input.InputCopies;
import io.pinotconform.cli.output.Console;
import io.pinotconform.cli.report.Report;
import io.pinotconform.engine.ConformPlan;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.commons.collections4.CollectionUtils;
import org.apache.pinot.spi.config.table.TableType;
import org.apache.pinot.spi.data.FieldSpec;
import org.jspecify.annotations.Nullable;

/** One load or dry run, and its counts, which can be reported after a failure too. */
public final class Load implements Closeable {
    public static final String REJECTS = "rejects.jsonl";

    private static final String STOPPED = "The load was stopped. The table is as it was.";
    private static final String STOPPED_LATE =
            "The load was stopped as it ended. The table has all of it or none of it. Run it again to finish it.";

    private final LoadSettings _settings;
    private final Console _console;
    private final RejectLog _rejects;
    private final Instant _startedAt = Instant.now();
    private final StopHook _stop = new StopHook();
    private volatile List<InputTally> _tallies = List.of();
    private volatile String _table = "";
    private volatile @Nullable Loader _loader;
    private volatile boolean _committed;

    /** Only a load that {@code keepsRejects} can {@link #writeRejects}. */
    public Load(LoadSettings settings, boolean keepsRejects, Console console) throws IOException {
        _settings = settings;
        _console = console;
        _rejects = new RejectLog(settings.maxRejects(), keepsRejects);
    }

    /**
     * On Ctrl-C or SIGTERM, removes the working files and then hands over the load's error, or null if it has
     * committed. That happens on another thread.
     */
    public void whenStopped(Consumer<@Nullable String> report) {
        _stop.install(isEnding -> {
            if (isEnding) {
                report.accept(_committed ? null : STOPPED_LATE);
                return;
            }
            Loader loader = _loader;
            if (loader != null) {
                loader.abandon();
            }
            report.accept(STOPPED);
        });
    }

    /** To be called before reporting. It does not return if a stop has taken that over. */
    public void beginEnding() {
        _stop.beginEnding();
    }

    /** Fails if the table's definition has problems, and warns of what the load will not keep. */
    public void check(TableDefinition definition) {
        ConformPlan plan = definition.validatedPlan();
        _table = definition.name();
        if (_settings.dedupe() != null
                && CollectionUtils.isEmpty(definition.schema().getPrimaryKeyColumns())) {
            throw new Failure("--dedupe needs a primary key. Name its columns as primaryKeyColumns in the schema.");
        }
        List<String> withoutNulls = definition.columnsWithoutNulls().stream()
                .map(FieldSpec::getName)
                .filter(plan.roles().columnPaths()::containsKey)
                .toList();
        if (!withoutNulls.isEmpty()) {
            _console.note("warning: null handling is off for " + String.join(", ", withoutNulls)
                    + ". A query reads a missing metric or BOOLEAN there as the column's default. To tell them apart, "
                    + (definition.schema().isEnableColumnBasedNullHandling()
                            ? "remove \"notNull\" from the column."
                            : "set \"nullHandlingEnabled\": true in tableIndexConfig."));
        }
        if (definition.tableConfig().getTableType() == TableType.REALTIME) {
            _console.note("note: this is a REALTIME table config. Its columns, indexes and transforms apply;"
                    + " its stream, upsert, dedup and aggregation settings do not.");
        }
    }

    /** Loads all the inputs that the destination does not hold yet, or fails without committing any. */
    public void run(TableDefinition definition, List<Input> inputs, Destination destination) throws IOException {
        _tallies = inputs.stream().map(InputTally::new).toList();
        InputCopies.removeAbandoned();
        Files.createDirectory(destination.spoolFolder());
        try (Progress progress = new Progress(_console, inputs);
                Loader loader =
                        new Loader(definition, destination, _settings, precheck(definition), _rejects, progress)) {
            _loader = loader;
            loader.stage(_tallies);
        }
        beginEnding();
        destination.commit();
        _committed = true;
    }

    /** Reads every record as a load would, and fails where that would. It builds nothing. */
    public void dryRun(TableDefinition definition, List<Input> inputs) throws IOException {
        _tallies = inputs.stream().map(InputTally::new).toList();
        try (Progress progress = new Progress(_console, inputs)) {
            InputScreener screener = new InputScreener(definition.plan(), precheck(definition), _rejects, progress);
            for (InputTally tally : _tallies) {
                screener.read(tally, (json, row) -> {});
                progress.finished(tally._input);
            }
        }
        _rejects.check(_tallies.stream().mapToLong(tally -> tally._read).sum());
    }

    private RecordPrecheck precheck(TableDefinition definition) {
        return new RecordPrecheck(definition, _settings.dedupe() != null);
    }

    public boolean isCommitted() {
        return _committed;
    }

    /** The files that the load began on. There are none if it failed before that, through no fault of theirs. */
    public List<Path> files() {
        return _tallies.stream()
                .flatMap(tally -> Stream.ofNullable(tally._input.file()))
                .distinct()
                .toList();
    }

    public Report report(String destination, @Nullable String error) {
        return new Report(
                _table,
                destination,
                _startedAt,
                Duration.between(_startedAt, Instant.now()),
                error,
                _committed
                        ? _tallies.stream()
                                .mapToInt(tally -> tally._building.size())
                                .sum()
                        : 0,
                _tallies.stream().map(tally -> tally.report(_committed)).toList(),
                _rejects.first(),
                _tallies.stream().flatMap(tally -> tally._firstMisfits.stream()).toList());
    }

    /** Replaces the folder's rejects.jsonl. */
    public void writeRejects(Path folder) throws IOException {
        _rejects.writeTo(folder.resolve(REJECTS));
    }

    @Override
    public void close() throws IOException {
        _stop.close();
        _rejects.close();
    }
}
