package io.pinotconform.engine;

import io.pinotconform.config.ConformConfig;
import io.pinotconform.config.StorageOptions;
import io.pinotconform.config.TableLayout;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.apache.pinot.spi.config.table.TableConfig;
import org.apache.pinot.spi.data.FieldSpec;
import org.apache.pinot.spi.data.Schema;
import org.apache.pinot.spi.data.readers.GenericRow;
import org.apache.pinot.spi.stream.StreamDataDecoderImpl;
import org.jspecify.annotations.Nullable;

/**
 * A table's schema and config, compiled. It is immutable, and threads share it; each takes its own {@link Conformer}.
 *
 * <pre>{@code
 * ConformPlan plan = ConformPlan.of(tableConfig, schema);
 * GenericRow row = plan.newConformer().conform(bytes, 0, bytes.length, new GenericRow());
 * String record = plan.restore(row);
 * }</pre>
 */
public final class ConformPlan {
    private final TableLayout _layout;
    private final Column[] _columns;
    private final @Nullable Column _indexableExtras;
    private final @Nullable Column _unindexableExtras;
    private final @Nullable Column _mergedTextIndex;
    private final int _indexableEffects;
    private final UpsertChecks _upsertChecks;
    private final @Nullable TimeColumn _timeColumn;
    private final List<String> _sourceFields = new ArrayList<>();
    private final RowDefaults _rowDefaults;
    private final PathState[] _states;
    private final KeyWatch _suffix;
    private final Restorer _restorer;

    private ConformPlan(TableLayout layout) {
        _layout = layout;
        Set<String> sources = SourceFields.of(layout);
        PathNode root = new PathNode();
        List<Column> columns = new ArrayList<>();
        layout.columnPaths().forEach((name, path) -> {
            Column column =
                    new Column(columns.size(), layout.schema().getFieldSpecFor(name), layout, sources.contains(name));
            columns.add(column);
            root.add(path).setColumn(column);
        });
        for (String source : sources) {
            if (!layout.schema().hasColumn(source) && !StreamDataDecoderImpl.isSpecialKeyType(source)) {
                root.add(source).setSourceField(source);
                _sourceFields.add(source);
            }
        }
        _columns = columns.toArray(new Column[0]);
        StorageOptions storage = layout.config().storage();
        storage.fieldPathsToSkipStorage().forEach(path -> root.add(path).skipStorage());
        storage.fieldPathsToPreserveInput().forEach(path -> root.add(path).preserve(false));
        storage.fieldPathsToPreserveInputWithIndex()
                .forEach(path -> root.add(path).preserve(true));
        _indexableExtras =
                ownColumn(storage.enableIndexableExtras() ? layout.indexableExtras() : null, layout, sources);
        _unindexableExtras =
                ownColumn(storage.enableUnindexableExtras() ? layout.unindexableExtras() : null, layout, sources);
        _mergedTextIndex = ownColumn(layout.mergedTextIndex(), layout, sources);
        _indexableEffects = Verdict.INDEXABLE | takenOver(_unindexableExtras, _indexableExtras, storage);
        _upsertChecks = new UpsertChecks(layout, columns);
        _timeColumn = TimeColumn.of(layout, sources);
        _rowDefaults = new RowDefaults(layout, columns, sources);
        _states = PathCompiler.compile(root, PathRules.atRoot(layout.config()));
        _suffix = new KeyWatch(layout.config().unindexableFieldSuffix());
        _restorer = new Restorer(layout, columns, _timeColumn);
    }

    private static @Nullable Column ownColumn(@Nullable FieldSpec spec, TableLayout layout, Set<String> sources) {
        return spec == null ? null : new Column(Column.NO_INDEX, spec, layout, sources.contains(spec.getName()));
    }

    /** What the indexable extras take for want of unindexable ones. With those switched off, it is less. */
    private static int takenOver(@Nullable Column unindexable, @Nullable Column indexable, StorageOptions storage) {
        if (unindexable != null || indexable == null) {
            return Verdict.NOWHERE;
        }
        if (storage.enableUnindexableExtras()) {
            return Verdict.UNINDEXABLE;
        }
        return indexable.jsonIndex() == null ? Verdict.ORIGINAL | Verdict.HARMFUL : Verdict.ORIGINAL;
    }

    /** Compiles the table config's block, or throws a {@link io.pinotconform.config.ConfigException}. */
    public static ConformPlan of(TableConfig tableConfig, Schema schema) {
        return of(TableLayout.of(tableConfig, schema));
    }

    public static ConformPlan of(TableLayout layout) {
        return new ConformPlan(layout);
    }

    public TableLayout layout() {
        return _layout;
    }

    public Conformer newConformer() {
        return newConformer(new ConformListener() {});
    }

    public Conformer newConformer(ConformListener listener) {
        return new Conformer(this, listener);
    }

    /**
     * Rebuilds the record of a row, as compact JSON, or gives null for a row that holds a reject. The row may come from
     * a {@link Conformer}, out of Pinot's pipeline or from a segment. A column is null if it is absent or flagged so.
     */
    public @Nullable String restore(GenericRow row) {
        return _restorer.restore(row);
    }

    ConformConfig.Limits limits() {
        return _layout.config().limits();
    }

    /** The columns that have a path, by their index. */
    Column[] columns() {
        return _columns;
    }

    @Nullable
    Column indexableExtras() {
        return _indexableExtras;
    }

    @Nullable
    Column unindexableExtras() {
        return _unindexableExtras;
    }

    /** The effects of the verdicts that the indexable extras take. */
    int indexableEffects() {
        return _indexableEffects;
    }

    @Nullable
    Column mergedTextIndex() {
        return _mergedTextIndex;
    }

    UpsertChecks upsertChecks() {
        return _upsertChecks;
    }

    /** Null unless records fill the table's time column. */
    @Nullable
    TimeColumn timeColumn() {
        return _timeColumn;
    }

    /** What transform functions and filters read, other than columns. */
    List<String> sourceFields() {
        return _sourceFields;
    }

    RowDefaults rowDefaults() {
        return _rowDefaults;
    }

    PathState[] states() {
        return _states;
    }

    KeyWatch suffix() {
        return _suffix;
    }
}
