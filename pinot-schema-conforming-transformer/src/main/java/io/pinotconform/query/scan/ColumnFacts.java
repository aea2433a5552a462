package io.pinotconform.query.scan;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import com.google.common.cache.CacheLoader;
import com.google.common.cache.LoadingCache;
import io.pinotconform.engine.internal.path.Matches;
import io.pinotconform.engine.internal.path.PathBinding;
import io.pinotconform.engine.internal.path.PathValue;
import java.util.Objects;
import java.util.function.Supplier;
import org.apache.pinot.segment.spi.datasource.DataSource;
import org.apache.pinot.segment.spi.index.reader.NullValueVectorReader;
import org.roaringbitmap.buffer.MutableRoaringBitmap;

/**
 * The rows of a segment for which a path's column has not the whole answer. Finding them reads the extras, so they are
 * kept while the segment lives, and extended as it consumes. Immutable.
 */
final class ColumnFacts {
    private static final int MAX_PER_SEGMENT = 1000;

    /** By a reader that lives as long as its segment, and then by binding. */
    private static final LoadingCache<Object, Cache<String, ColumnFacts>> KNOWN = CacheBuilder.newBuilder()
            .weakKeys()
            .softValues()
            .build(CacheLoader.from(() -> CacheBuilder.newBuilder()
                    .concurrencyLevel(1)
                    .maximumSize(MAX_PER_SEGMENT)
                    .build()));

    private static final ColumnFacts NONE = new ColumnFacts();

    /** The rows with no value at the path. */
    final MutableRoaringBitmap _missing = new MutableRoaringBitmap();
    /** The rows whose value is not what the column says. */
    final MutableRoaringBitmap _exceptions = new MutableRoaringBitmap();
    /** Those of them that need the extras. */
    final MutableRoaringBitmap _inJson = new MutableRoaringBitmap();

    boolean _hasArrays;
    private int _rows;

    private ColumnFacts() {}

    /** Whether they were found before, so that at most the latest rows are left to read. */
    static boolean areKnown(Object segment, PathBinding binding) {
        return KNOWN.getUnchecked(segment).getIfPresent(binding.toString()) != null;
    }

    static ColumnFacts of(Object segment, PathBinding binding, DataSource column, Supplier<RowReader> readers) {
        Cache<String, ColumnFacts> known = KNOWN.getUnchecked(segment);
        ColumnFacts earlier = Objects.requireNonNullElse(known.getIfPresent(binding.toString()), NONE);
        int rows = column.getDataSourceMetadata().getNumDocs();
        if (earlier._rows >= rows) {
            return earlier;
        }
        ColumnFacts facts = new ColumnFacts();
        facts._missing.or(earlier._missing);
        facts._exceptions.or(earlier._exceptions);
        facts._inJson.or(earlier._inJson);
        facts._hasArrays = earlier._hasArrays;
        facts._rows = rows;
        try (RowReader reader = readers.get()) {
            facts.add(earlier._rows, binding, column, reader);
        }
        known.put(binding.toString(), facts);
        return facts;
    }

    private void add(int from, PathBinding binding, DataSource column, RowReader reader) {
        MutableRoaringBitmap rows = new MutableRoaringBitmap();
        rows.add((long) from, _rows);
        if (!binding.mayBeDoubtful()) {
            NullValueVectorReader nulls = column.getNullValueVector();
            MutableRoaringBitmap empty = rows.clone();
            if (!StoredColumn.isMadeUp(column)) {
                empty.and(nulls == null ? new MutableRoaringBitmap() : nulls.getNullBitmap());
            }
            rows = reader.mayBeInJson(binding.read() == PathBinding.Read.ORIGINAL ? rows : empty);
            empty.andNot(rows);
            _missing.or(empty);
        }
        rows.forEach((org.roaringbitmap.IntConsumer) row -> addRow(row, binding, reader));
        _missing.runOptimize();
        _exceptions.runOptimize();
        _inJson.runOptimize();
    }

    private void addRow(int row, PathBinding binding, RowReader reader) {
        Object stored = reader.stored(row);
        boolean isDoubtful = stored == null || binding.isDoubtful(stored);
        Matches found = isDoubtful || binding.read() == PathBinding.Read.ORIGINAL ? reader.inJson(row) : null;
        if (found == null && !isDoubtful) {
            return;
        }
        PathValue value = binding.value(stored, () -> found);
        if (value == null) {
            _missing.add(row);
        } else if (stored == null
                || binding.misleads(stored)
                || !value.json().equals(PathValue.jsonOf(binding.ofColumn(stored)))) {
            _exceptions.add(row);
            _hasArrays |= value.isArray();
            if (found != null) {
                _inJson.add(row);
            }
        }
    }
}
