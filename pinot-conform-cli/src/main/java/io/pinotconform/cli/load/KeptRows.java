package io.pinotconform.cli.load;

import java.io.File;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.apache.pinot.spi.data.readers.GenericRow;
import org.apache.pinot.spi.data.readers.RecordReader;
import org.apache.pinot.spi.data.readers.RecordReaderConfig;
import org.jspecify.annotations.Nullable;

/**
 * The finished rows of one chunk, on the heap. Pinot's builder reads its input twice, and from here neither pass needs
 * the engine or the transforms again.
 */
final class KeptRows implements RecordReader {
    private static final long serialVersionUID = 1L;

    /** About what an object takes on the heap besides its content. */
    private static final int OBJECT_BYTES = 24;

    private static final int REFERENCE_BYTES = 8;

    /** A value that stands in for a null. */
    private record Null(Object standIn) {}

    private final String[] _columns;
    private final transient List<Object[]> _rows = new ArrayList<>();
    private long _bytes;
    private int _next;

    KeptRows(List<String> columns) {
        _columns = columns.toArray(String[]::new);
    }

    /** Copies a row that has passed the transforms. Returns the heap that it takes, or -1 if that cannot be told. */
    long add(GenericRow row) {
        Object[] values = new Object[_columns.length];
        Object[] previous = _rows.isEmpty() ? values : _rows.get(_rows.size() - 1);
        long bytes = OBJECT_BYTES + (long) REFERENCE_BYTES * values.length;
        for (int i = 0; i < values.length; i++) {
            Object value = row.getValue(_columns[i]);
            long size = sizeOf(value);
            if (size < 0) {
                return -1;
            }
            Object kept = row.isNullValue(_columns[i]) ? new Null(value) : value;
            boolean repeats = kept.equals(previous[i]);
            values[i] = repeats ? previous[i] : kept;
            bytes += repeats ? 0 : size;
        }
        _rows.add(values);
        _bytes += bytes;
        return bytes;
    }

    private static long sizeOf(@Nullable Object value) {
        if (value instanceof String text) {
            return 2L * (OBJECT_BYTES + text.length());
        }
        if (value instanceof Object[] values) {
            long bytes = OBJECT_BYTES;
            for (Object each : values) {
                long size = sizeOf(each);
                if (size < 0) {
                    return -1;
                }
                bytes += REFERENCE_BYTES + size;
            }
            return bytes;
        }
        if (value instanceof BigDecimal number) {
            return 4L * OBJECT_BYTES + number.precision();
        }
        return value instanceof byte[] bytes
                ? OBJECT_BYTES + bytes.length
                : value instanceof Number ? OBJECT_BYTES : -1;
    }

    long bytes() {
        return _bytes;
    }

    @Override
    public void init(File file, @Nullable Set<String> fields, @Nullable RecordReaderConfig config) {}

    @Override
    public boolean hasNext() {
        return _next < _rows.size();
    }

    @Override
    public GenericRow next(GenericRow row) {
        Object[] values = _rows.get(_next++);
        for (int i = 0; i < values.length; i++) {
            if (values[i] instanceof Null missing) {
                row.putDefaultNullValue(_columns[i], missing.standIn());
            } else {
                row.putValue(_columns[i], values[i]);
            }
        }
        return row;
    }

    @Override
    public void rewind() {
        _next = 0;
    }

    @Override
    public void close() {}
}
