package io.pinotconform.cli.evolve;

import static io.pinotconform.cli.output.Console.count;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.pinotconform.cli.definition.StoredDefinition;
import io.pinotconform.cli.definition.TableDefinition;
import io.pinotconform.cli.drift.Drift;
import io.pinotconform.cli.failure.Failure;
import io.pinotconform.cli.output.Console;
import io.pinotconform.cli.profile.Kind;
import io.pinotconform.cli.profile.PathStats;
import io.pinotconform.cli.profile.Profile;
import io.pinotconform.cli.profile.Profiler;
import io.pinotconform.cli.segment.TimeWindow;
import io.pinotconform.cli.store.Table;
import io.pinotconform.cli.store.TableRecords;
import io.pinotconform.cli.suggest.ColumnChoice;
import io.pinotconform.cli.suggest.ColumnChooser;
import io.pinotconform.config.internal.Layout;
import io.pinotconform.engine.internal.inspect.RecordReshaper;
import io.pinotconform.engine.internal.inspect.TableInspector;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Chooses columns for the paths of a table's stored records, by the rules of {@code suggest}. */
public final class NewColumns {
    private final Table _table;
    private final TableDefinition _definition;
    private final Layout _layout;
    private final Console _console;
    private final List<String> _problems = new ArrayList<>();

    public NewColumns(Table table, StoredDefinition definition, Console console) {
        _table = table;
        _definition = Drift.halfWithBlock(definition);
        _layout = _definition.plan().roles();
        _console = console;
    }

    /** Those that {@code drift} proposes. */
    public List<ColumnChoice> drifted(@Nullable Integer maxColumns) throws IOException {
        Drift drift = new Drift(_definition.plan());
        _table.records(TableRecords.Selection.COMMITTED, _console)
                .forEach(record -> drift.add(record.getBytes(UTF_8), false));
        List<ColumnChoice> columns =
                drift.finish(maxColumns, ColumnChooser::keepingAnswers).newColumns();
        columns.forEach(this::noteCaveat);
        return columns;
    }

    private void noteCaveat(ColumnChoice column) {
        if (column.caveat() != null) {
            _console.note("warning: " + column.caveat());
        }
    }

    /**
     * Passes over paths that have a column, and fails with all that cannot have one. Types up to {@code limit} values.
     */
    public List<ColumnChoice> named(List<String> paths, long limit) throws IOException {
        List<String> wanted =
                paths.stream().distinct().filter(this::lacksColumn).toList();
        TableInspector inspector = new TableInspector(_layout);
        for (String path : wanted) {
            String obstacle = inspector.obstacleAt(path);
            if (obstacle != null) {
                refuse(path, "could never fill a column: " + obstacle + ".");
            }
        }
        failOnProblems();
        if (wanted.isEmpty()) {
            return List.of();
        }
        Set<String> taken = new LinkedHashSet<>(_layout.schema().getColumnNames());
        // A renamed column must not take the name of another stored path, so the likely names are looked for too.
        Set<String> watched = new LinkedHashSet<>(wanted);
        wanted.stream().map(chooser(new Profiler().finish(), taken)::freeName).forEach(watched::add);
        PathSample sample = new PathSample(watched, limit);
        RecordReshaper reshaper = new RecordReshaper(_layout.config());
        _table.records(TableRecords.Selection.COMMITTED, _console).read(TimeWindow.ALL, record -> {
            byte[] reshaped = reshaper.reshape(record.getBytes(UTF_8));
            return sample.add(reshaped == null ? record : new String(reshaped, UTF_8));
        });
        List<ColumnChoice> columns = new ArrayList<>();
        for (String path : wanted) {
            ColumnChoice column = choose(path, sample, taken);
            if (column != null) {
                columns.add(column);
                taken.add(column.name());
            }
        }
        failOnProblems();
        return columns;
    }

    private boolean lacksColumn(String path) {
        for (Map.Entry<String, String> column : _layout.columnPaths().entrySet()) {
            if (column.getValue().equals(path)) {
                _console.note("'" + path + "' has the column " + column.getKey() + " already.");
                return false;
            }
        }
        if (_layout.schema().hasColumn(path)) {
            refuse(
                    path,
                    "is the name of a column that holds something else. To give the path a column of another"
                            + " name, use rewrite --schema --table.");
            return false;
        }
        return true;
    }

    private String whyNoValue() {
        String advice = " Check its spelling and letter case. If it is an object, name the paths inside it.";
        return _table.commitCall()
                        .map(call -> "has no value in any committed row. If only consuming segments have it, commit"
                                + " them with the controller's " + call + ", and run this again.")
                        .orElse("has no value in any row.")
                + advice;
    }

    private @Nullable ColumnChoice choose(String path, PathSample sample, Collection<String> taken) {
        Profile profile = sample.profileFor(path);
        PathStats stats = profile.paths().get(path);
        long inArrays = sample.inArrays(path);
        long outside = stats == null ? 0 : stats.filled();
        if (outside < (outside + inArrays) * ColumnChooser.STABLE_SHARE) {
            refuse(
                    path,
                    "lies inside the array '" + sample.arrayAround(path)
                            + "', and no column is filled from inside an array. Queries can name it as it is.");
        } else if (stats == null) {
            refuse(path, whyNoValue());
        } else if (stats.values().share(Kind.OBJECT) >= 0.5) {
            refuse(path, "holds objects. Name the paths inside it, or add a JSON column with rewrite --schema.");
        } else if (ColumnChooser.whyNoType(stats) != null) {
            refuse(
                    path,
                    "fits no column: " + ColumnChooser.whyNoType(stats) + " ("
                            + stats.values().describeKinds()
                            + "). Choose a type yourself, and add the column with rewrite --schema.");
        } else {
            ColumnChoice column = chooser(profile, taken).choose(path, stats);
            noteCaveat(column);
            long misfits = outside - column.fitting() + inArrays;
            if (misfits > 0) {
                _console.note("The column " + column.name() + " does not take " + count(misfits, "value") + " of the "
                        + count(outside + inArrays, "sampled value")
                        + ". Those stay in the extras, and the column is null there.");
            }
            return column;
        }
        return null;
    }

    private ColumnChooser chooser(Profile profile, Collection<String> taken) {
        return new ColumnChooser(
                        profile, _definition.name(), taken, _layout.config().unindexableFieldSuffix())
                .keepingAnswers();
    }

    private void refuse(String path, String problem) {
        _problems.add("'" + path + "' " + problem);
    }

    private void failOnProblems() {
        if (!_problems.isEmpty()) {
            throw new Failure("Nothing was promoted:\n  - " + String.join("\n  - ", _problems));
        }
    }
}
