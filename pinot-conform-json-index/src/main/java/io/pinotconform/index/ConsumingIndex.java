package io.pinotconform.index;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.pinotconform.compat.CommitHandover;
import io.pinotconform.json.ByteWords;
import java.io.IOException;
import java.util.Map;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.function.Supplier;
import org.apache.pinot.common.metrics.ServerMeter;
import org.apache.pinot.common.metrics.ServerMetrics;
import org.apache.pinot.common.request.context.FilterContext;
import org.apache.pinot.common.utils.SegmentUtils;
import org.apache.pinot.segment.spi.index.mutable.MutableJsonIndex;
import org.apache.pinot.spi.exception.BadQueryRequestException;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.RoaringBitmap;
import org.roaringbitmap.buffer.MutableRoaringBitmap;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The JSON index of a consuming segment, for one writer and many readers. */
final class ConsumingIndex implements MutableJsonIndex {
    private static final Logger LOGGER = LoggerFactory.getLogger(ConsumingIndex.class);

    private static final CommitHandover<ConsumingIndex> COMMITTED = new CommitHandover<>();

    private final OwnIndexConfig _config;
    private final String _segment;
    private final String _column;
    private final ReadWriteLock _lock = new ReentrantReadWriteLock();
    private final Flattener _flattener;
    private final RowStarts _rows = new RowStarts();
    private final RecordSearch _search;
    private final RowValues _values = new RowValues(_rows);

    /** By row, the hash of its text, or 0 if it could not be indexed. */
    private long[] _rowHashes = new long[16];

    ConsumingIndex(OwnIndexConfig config, String segment, String column) {
        _config = config;
        _segment = segment;
        _column = column;
        _flattener = new Flattener(config, 0);
        _search = new RecordSearch(_flattener.terms(), _rows);
    }

    /** A row that cannot be flattened is thrown, and still takes its number. */
    @Override
    public void add(String json) throws IOException {
        byte[] utf8 = json.getBytes(UTF_8);
        long hash = hash(utf8);
        boolean isIndexed = false;
        Lock lock = _lock.writeLock();
        lock.lock();
        try {
            isIndexed = _flattener.add(json, utf8);
        } finally {
            try {
                _rowHashes = Growth.toHold(_rowHashes, _rows.rows() + 1);
                _rowHashes[_rows.rows()] = isIndexed ? hash : 0;
                _rows.addRow(_flattener.nextRecord());
            } finally {
                lock.unlock();
            }
        }
    }

    private static long hash(byte[] utf8) {
        return ByteWords.hash(utf8, 0, utf8.length, ByteTable.HASH_SEED) | 1;
    }

    @Override
    public boolean canAddMore() {
        Long maxBytes = _config.getMaxBytesSize();
        return maxBytes == null || _flattener.terms().textBytes() < maxBytes;
    }

    @Override
    public MutableRoaringBitmap getMatchingDocIds(String filter) {
        return getMatchingDocIds(RecordSearch.parse(filter));
    }

    @Override
    public MutableRoaringBitmap getMatchingDocIds(Object filter) {
        if (!(filter instanceof FilterContext)) {
            throw new BadQueryRequestException("JSON_MATCH cannot use the filter " + filter);
        }
        return read(() -> _search.rowsOf((FilterContext) filter));
    }

    @Override
    public Map<String, RoaringBitmap> getMatchingFlattenedDocsMap(String path, @Nullable String filter) {
        FilterContext parsed = filter == null ? null : RecordSearch.parse(filter);
        return read(() -> _search.recordsByValue(path, parsed));
    }

    @Override
    public void convertFlattenedDocIdsToDocIds(Map<String, RoaringBitmap> recordsByValue) {
        recordsByValue.putAll(read(() -> _values.rowsByValue(recordsByValue)));
    }

    @Override
    public @Nullable String[] getValuesSV(
            int[] rows, int length, Map<String, RoaringBitmap> byValue, boolean ofRecords) {
        return read(() -> _values.oneForEach(rows, length, byValue, ofRecords));
    }

    @Override
    public String[][] getValuesMV(int[] rows, int length, Map<String, RoaringBitmap> recordsByValue) {
        return read(() -> _values.allForEach(rows, length, recordsByValue));
    }

    private <T> T read(Supplier<T> query) {
        Lock lock = _lock.readLock();
        lock.lock();
        try {
            return query.get();
        } finally {
            lock.unlock();
        }
    }

    /** Pinot calls this when the segment has stopped consuming, on the thread that then builds the sealed segment. */
    @Override
    public void commit() {
        COMMITTED.leave(_column, this);
    }

    /** The index that this thread has just committed for the column, if it flattens as this config does. */
    static @Nullable ConsumingIndex takeCommitted(String column, OwnIndexConfig config) {
        ConsumingIndex index = COMMITTED.take(column);
        return index != null && index._config.toJsonNode().equals(config.toJsonNode()) ? index : null;
    }

    /** After {@link #commit}: the record after the row's last, or -1 unless the row was indexed with this text. */
    int endOfRowIfSame(int row, byte[] utf8) {
        return row < _rows.rows() && _rowHashes[row] == hash(utf8) ? _rows.start(row + 1) : -1;
    }

    /** After {@link #commit}. */
    SortedTerms termsBefore(int record) {
        return new SortedTerms(_flattener.terms(), record);
    }

    @Override
    public void close() {
        try {
            ServerMetrics.get()
                    .addMeteredTableValue(
                            SegmentUtils.getTableNameFromSegmentName(_segment),
                            _column,
                            ServerMeter.MUTABLE_JSON_INDEX_MEMORY_USAGE,
                            _flattener.terms().textBytes());
        } catch (RuntimeException e) {
            LOGGER.warn("Could not report the size of the JSON index of {} in segment {}", _column, _segment, e);
        }
    }
}
