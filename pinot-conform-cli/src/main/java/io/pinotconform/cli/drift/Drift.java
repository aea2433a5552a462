package io.pinotconform.cli.drift;

import static io.pinotconform.cli.output.Console.count;
import static io.pinotconform.cli.output.Console.percent;

import io.pinotconform.cli.definition.StoredDefinition;
import io.pinotconform.cli.definition.TableDefinition;
import io.pinotconform.cli.profile.Kind;
import io.pinotconform.cli.profile.PathStats;
import io.pinotconform.cli.profile.Profile;
import io.pinotconform.cli.profile.Profiler;
import io.pinotconform.cli.suggest.ColumnChoice;
import io.pinotconform.cli.suggest.ColumnChooser;
import io.pinotconform.config.internal.Layout;
import io.pinotconform.config.internal.TableConfigs;
import io.pinotconform.engine.ConformListener;
import io.pinotconform.engine.ConformPlan;
import io.pinotconform.engine.Conformer;
import io.pinotconform.engine.RejectedRecordException;
import io.pinotconform.engine.internal.inspect.TableInspector;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.UnaryOperator;
import org.apache.pinot.spi.data.FieldSpec.DataType;
import org.apache.pinot.spi.data.readers.GenericRow;
import org.apache.pinot.spi.utils.builder.TableNameBuilder;
import org.jspecify.annotations.Nullable;

/** Compares records with their table. Each is conformed and restored first, so no dropped value is counted. */
public final class Drift {
    /** Misfits below this share are taken for stray bad values, not for a change in the producer. */
    private static final double MISFIT_SHARE = 0.01;

    private static final int LARGEST_PATHS = 5;

    /** What an observation is about. All but the last can fail a scheduled check. */
    public enum Topic {
        NEW,
        MISFIT,
        EMPTY,
        SPACE
    }

    public record Observation(Topic topic, String subject, String detail) {}

    public record Result(long records, long rejected, List<Observation> observations, List<ColumnChoice> newColumns) {}

    private final ConformPlan _plan;
    private final Layout _layout;
    private final Map<String, String> _paths;
    private final TableInspector _table;
    private final Conformer _conformer;
    private final Profiler _profiler = new Profiler();
    private final Map<String, Long> _misfits = new HashMap<>();
    private final Map<String, Long> _filled = new HashMap<>();
    private final GenericRow _row = new GenericRow();
    private long _rejected;

    public Drift(ConformPlan plan) {
        _plan = plan;
        _layout = plan.roles();
        _paths = new LinkedHashMap<>(_layout.columnPaths());
        _paths.putAll(_layout.copiedPaths());
        _table = new TableInspector(_layout);
        _conformer = plan.withoutSplitting().newConformer(new ConformListener() {
            @Override
            public void misfit(String column) {
                _misfits.merge(column, 1L, Long::sum);
            }
        });
    }

    /** The half by whose config records are judged. The offline half of a hybrid table may lack the block. */
    public static TableDefinition halfWithBlock(StoredDefinition table) {
        return table.tableConfigs().stream()
                .filter(half -> TableConfigs.hasBlock(half.tableConfig()))
                .findFirst()
                .orElse(table.tableConfigs().get(0));
    }

    public void add(byte[] json, boolean cellsAreText) throws IOException {
        String record;
        try {
            record = _plan.restoreReshaped(_conformer.conform(json, 0, json.length, _row));
        } catch (RejectedRecordException e) {
            record = null;
        }
        if (record == null) {
            _rejected++;
            return;
        }
        for (String column : _paths.keySet()) {
            if (_row.getValue(column) != null && !_row.isNullValue(column)) {
                _filled.merge(column, 1L, Long::sum);
            }
        }
        _profiler.add(record.getBytes(StandardCharsets.UTF_8), cellsAreText);
    }

    /** It proposes new columns until the table has {@code maxColumns} that records fill, or else the usual number. */
    public Result finish(@Nullable Integer maxColumns) {
        return finish(maxColumns, UnaryOperator.identity());
    }

    /** The same, with other rules for the new columns. */
    public Result finish(@Nullable Integer maxColumns, UnaryOperator<ColumnChooser> rules) {
        Profile profile = _profiler.finish();
        ColumnChooser chooser = rules.apply(new ColumnChooser(
                profile,
                TableNameBuilder.extractRawTableName(_layout.tableConfig().getTableName()),
                _layout.schema().getColumnNames(),
                _layout.config().unindexableFieldSuffix()));
        List<ColumnChoice> columns = chooser.best(maxColumns).stream()
                .filter(path -> _table.lacksColumn(path.getKey()))
                .limit(Math.max(
                        0,
                        Objects.requireNonNullElse(maxColumns, ColumnChooser.MAX_COLUMNS)
                                - _layout.columnPaths().size()))
                .map(path -> chooser.choose(path.getKey(), path.getValue()))
                .toList();
        List<Observation> observations = new ArrayList<>();
        columns.forEach(column -> observations.add(new Observation(
                Topic.NEW,
                column.path(),
                "deserves the " + column.typeName() + " column " + column.name() + ": " + column.reason()
                        + (column.caveat() == null ? "" : "; " + column.caveat()))));
        _paths.forEach((column, path) -> checkColumn(column, path, profile, observations));
        profile.largestLeaves()
                .limit(LARGEST_PATHS)
                .forEach(path -> observations.add(new Observation(
                        Topic.SPACE,
                        path.getKey(),
                        percent(profile.shareOfBytes(path.getValue().bytes())) + " of the bytes, in "
                                + Objects.requireNonNullElse(_table.columnOf(path.getKey()), "no column"))));
        observations.sort(Comparator.comparing(Observation::topic));
        return new Result(profile.records(), _rejected, observations, columns);
    }

    private void checkColumn(String column, String path, Profile profile, List<Observation> observations) {
        long misfits = _misfits.getOrDefault(column, 0L);
        long filled = _filled.getOrDefault(column, 0L);
        PathStats stats = profile.paths().get(path);
        if (misfits > 0 && misfits >= (misfits + filled) * MISFIT_SHARE) {
            String share = percent((double) misfits / (misfits + filled));
            DataType type = _layout.schema().getFieldSpecFor(column).getDataType();
            observations.add(new Observation(
                    Topic.MISFIT,
                    column,
                    count(misfits, "value") + " (" + share + ") did not fit " + type
                            + (stats == null
                                    ? ""
                                    : "; the path holds " + stats.values().describeKinds())));
        } else if (filled == 0 && profile.records() > 0 && !_layout.isDerived(column)) {
            observations.add(new Observation(
                    Topic.EMPTY,
                    column,
                    stats == null
                            ? whyAbsent(column, path, profile)
                            : "the path holds " + stats.values().describeKinds()));
        }
    }

    /** A profile has no paths inside arrays, but it knows the arrays that hold objects. */
    private String whyAbsent(String column, String path, Profile profile) {
        boolean isCopy = !_layout.columnPaths().containsKey(column);
        for (int dot = path.indexOf('.'); dot >= 0 && !isCopy; dot = path.indexOf('.', dot + 1)) {
            PathStats parent = profile.paths().get(path.substring(0, dot));
            if (parent != null
                    && parent.elements().count(Kind.OBJECT) + parent.elements().count(Kind.ARRAY) > 0) {
                return "'" + path + "' lies inside the array '" + path.substring(0, dot)
                        + "'. To copy its values, name a multi-value column in columnsFromArrays";
            }
        }
        return "no record has '" + path + "'";
    }
}
