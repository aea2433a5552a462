package io.pinotconform.engine.internal.plan;

import io.pinotconform.config.internal.BlockOptions;
import io.pinotconform.config.internal.KeySuffix;
import io.pinotconform.config.internal.Layout;
import io.pinotconform.config.internal.StorageOptions;
import io.pinotconform.engine.internal.column.Column;
import io.pinotconform.engine.internal.column.TimeColumn;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.pinot.spi.data.FieldSpec;
import org.apache.pinot.spi.stream.StreamDataDecoderImpl;
import org.jspecify.annotations.Nullable;

/** A table's schema and config, compiled. It is immutable, and threads share it. */
public final class Plan {
    private final Layout _layout;
    private final Column[] _columns;
    private final Map<Column, String> _copies = new LinkedHashMap<>();
    private final @Nullable Column _indexableExtras;
    private final @Nullable Column _unindexableExtras;
    private final @Nullable Column _mergedTextIndex;
    private final int _indexableEffects;
    private final @Nullable TimeColumn _timeColumn;
    private final List<String> _sourceFields = new ArrayList<>();
    private final RowDefaults _rowDefaults;
    private final PathState[] _states;
    private final KeySuffix _suffix;

    /** Throws a {@link io.pinotconform.config.ConfigException} for what only compiling shows. */
    public Plan(Layout layout) {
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
        layout.copiedPaths()
                .forEach((name, path) -> _copies.put(
                        new Column(
                                Column.NO_INDEX, layout.schema().getFieldSpecFor(name), layout, sources.contains(name)),
                        path));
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
        _timeColumn = TimeColumn.of(layout, sources);
        _rowDefaults = new RowDefaults(layout, columns, sources);
        _states = PathCompiler.compile(root, PathRules.atRoot(layout.config()));
        _suffix = new KeySuffix(layout.config().unindexableFieldSuffix());
    }

    private static @Nullable Column ownColumn(@Nullable FieldSpec spec, Layout layout, Set<String> sources) {
        return spec == null ? null : new Column(Column.NO_INDEX, spec, layout, sources.contains(spec.getName()));
    }

    /** The effects that the indexable extras take over in a table without unindexable extras. If
     * {@code enableUnindexableExtras} is false, suffixed and unindexed values are discarded instead.
     */
    private static int takenOver(@Nullable Column unindexable, @Nullable Column indexable, StorageOptions storage) {
        if (unindexable != null || indexable == null) {
            return Verdict.NOWHERE;
        }
        if (storage.enableUnindexableExtras()) {
            return Verdict.UNINDEXABLE;
        }
        return indexable.jsonIndex() == null ? Verdict.ORIGINAL | Verdict.HARMFUL : Verdict.ORIGINAL;
    }

    public Layout layout() {
        return _layout;
    }

    public BlockOptions.Limits limits() {
        return _layout.config().limits();
    }

    /** The columns that have a path, by their index. */
    public Column[] columns() {
        return _columns;
    }

    /** The columns of {@code columnsFromArrays}, each with the path that it copies. */
    public Map<Column, String> copies() {
        return _copies;
    }

    public @Nullable Column indexableExtras() {
        return _indexableExtras;
    }

    public @Nullable Column unindexableExtras() {
        return _unindexableExtras;
    }

    /** The effects of the verdicts that the indexable extras take. */
    public int indexableEffects() {
        return _indexableEffects;
    }

    /** The extras column that takes a value with this verdict, if any does. */
    public @Nullable Column extrasFor(Verdict verdict) {
        return verdict.is(_indexableEffects)
                ? _indexableExtras
                : verdict.is(Verdict.UNINDEXABLE) ? _unindexableExtras : null;
    }

    public @Nullable Column mergedTextIndex() {
        return _mergedTextIndex;
    }

    /** Null unless records fill the table's time column. */
    public @Nullable TimeColumn timeColumn() {
        return _timeColumn;
    }

    /** What transform functions and filters read, other than columns. */
    public List<String> sourceFields() {
        return _sourceFields;
    }

    public RowDefaults rowDefaults() {
        return _rowDefaults;
    }

    public PathState[] states() {
        return _states;
    }

    public KeySuffix suffix() {
        return _suffix;
    }
}
