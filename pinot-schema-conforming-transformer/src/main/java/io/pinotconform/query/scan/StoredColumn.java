package io.pinotconform.query.scan;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Objects;
import java.util.stream.IntStream;
import org.apache.commons.io.IOUtils;
import org.apache.commons.lang3.ArrayUtils;
import org.apache.pinot.segment.local.segment.index.readers.constant.ConstantMVForwardIndexReader;
import org.apache.pinot.segment.local.segment.index.readers.constant.ConstantSortedIndexReader;
import org.apache.pinot.segment.spi.datasource.DataSource;
import org.apache.pinot.segment.spi.index.reader.Dictionary;
import org.apache.pinot.segment.spi.index.reader.ForwardIndexReader;
import org.apache.pinot.segment.spi.index.reader.ForwardIndexReaderContext;
import org.apache.pinot.spi.exception.EarlyTerminationException;
import org.jspecify.annotations.Nullable;

/** Reads single rows of a column, in its stored type. Pinot's own reader of rows differs between releases. */
public final class StoredColumn implements AutoCloseable {
    private final ForwardIndexReader<ForwardIndexReaderContext> _values;
    private final @Nullable Dictionary _dictionary;
    private final ForwardIndexReaderContext _context;

    StoredColumn(DataSource column) {
        this(Objects.requireNonNull(column.getForwardIndex()), column.getDictionary());
    }

    // The context is the reader's own, and null if it needs none.
    @SuppressWarnings({"unchecked", "NullAway"})
    public StoredColumn(ForwardIndexReader<?> values, @Nullable Dictionary dictionary) {
        _values = (ForwardIndexReader<ForwardIndexReaderContext>) values;
        _dictionary = values.isDictionaryEncoded() ? dictionary : null;
        _context = _values.createContext();
    }

    /** Pinot interrupts the threads of a query that has timed out or is cancelled. */
    public static void stopIfCancelled() {
        if (Thread.currentThread().isInterrupted()) {
            throw new EarlyTerminationException("Interrupted while reading a path");
        }
    }

    /** Of a sealed column of strings. */
    public byte[] utf8(int row) {
        return _dictionary == null
                ? _values.getBytes(row, _context)
                : get(row).toString().getBytes(UTF_8);
    }

    /**
     * Whether Pinot makes the column up, because the segment was not reloaded since it was added. It has no null flags.
     */
    static boolean isMadeUp(DataSource column) {
        Object values = column.getForwardIndex();
        return values instanceof ConstantSortedIndexReader || values instanceof ConstantMVForwardIndexReader;
    }

    public Object get(int row) {
        Dictionary dictionary = _dictionary;
        if (!_values.isSingleValue()) {
            return dictionary == null
                    ? rawValues(row)
                    : IntStream.of(_values.getDictIdMV(row, _context))
                            .mapToObj(dictionary::get)
                            .toArray();
        }
        if (dictionary != null) {
            return dictionary.get(_values.getDictId(row, _context));
        }
        switch (_values.getStoredType()) {
            case INT:
                return _values.getInt(row, _context);
            case LONG:
                return _values.getLong(row, _context);
            case FLOAT:
                return _values.getFloat(row, _context);
            case DOUBLE:
                return _values.getDouble(row, _context);
            case BIG_DECIMAL:
                return _values.getBigDecimal(row, _context);
            case BYTES:
                return _values.getBytes(row, _context);
            default:
                return _values.getString(row, _context);
        }
    }

    private Object[] rawValues(int row) {
        switch (_values.getStoredType()) {
            case INT:
                return ArrayUtils.toObject(_values.getIntMV(row, _context));
            case LONG:
                return ArrayUtils.toObject(_values.getLongMV(row, _context));
            case FLOAT:
                return ArrayUtils.toObject(_values.getFloatMV(row, _context));
            case DOUBLE:
                return ArrayUtils.toObject(_values.getDoubleMV(row, _context));
            case BYTES:
                return _values.getBytesMV(row, _context);
            default:
                return _values.getStringMV(row, _context);
        }
    }

    @Override
    public void close() {
        IOUtils.closeQuietly(_context == null ? null : _context::close);
    }
}
