package io.pinotconform.engine.internal.record;

import io.pinotconform.engine.internal.column.Column;
import io.pinotconform.engine.internal.column.Converted;
import io.pinotconform.engine.internal.column.Converter;
import io.pinotconform.engine.internal.column.Fit;
import io.pinotconform.engine.internal.column.NonJsonValues;
import io.pinotconform.json.JsonScanner;
import io.pinotconform.json.JsonText;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.pinot.spi.data.FieldSpec.DataType;
import org.apache.pinot.spi.data.readers.GenericRow;
import org.jspecify.annotations.Nullable;

/**
 * Fills one column of {@code columnsFromArrays}. It reads the record's own bytes, which is safe because no drop pattern
 * may cover its path, and it copies no object. It belongs to one thread.
 */
final class ArrayCopier {
    private final Column _column;
    private final byte[] _path;
    private final Converter _converter;
    private final JsonScanner _scanner = new JsonScanner(JsonScanner.MAX_DEPTH);

    ArrayCopier(Column column, String path, NonJsonValues nonJson) {
        _column = column;
        _path = path.getBytes(StandardCharsets.UTF_8);
        _converter = Converter.of(column, nonJson);
    }

    /** The column gets all the values or, if one does not fit or they are too many, none and a misfit. */
    void copy(ScannedRecord record, GenericRow row, Cells cells) {
        _scanner.reset(record.bytes(), record.end());
        List<@Nullable Object> values = new ArrayList<>();
        collect(record.bytes(), record.start(), 0, values);
        if (values.size() > Column.MAX_VALUES || values.contains(null)) {
            cells.addMisfitCopy(_column);
        } else if (!values.isEmpty()) {
            row.putValue(_column.name(), values.toArray());
        }
    }

    /**
     * Adds what the value at {@code start} holds, with null for a misfit, and returns its end. The keys above it have
     * matched this many bytes of the path, each with a dot after it.
     */
    private int collect(byte[] in, int start, int matched, List<@Nullable Object> values) {
        boolean isAtPath = matched > _path.length;
        if (in[start] == '[') {
            return collectElements(in, start, matched, values);
        }
        if (in[start] == '{' && !isAtPath) {
            return collectMembers(in, start, matched, values);
        }
        _scanner.takeFlags();
        int end = _scanner.skipValue(start, 0);
        if (isAtPath && in[start] != 'n' && !isNullMarker(in, start, end)) {
            add(in[start] == '{' ? null : convert(in, start, end), values);
        }
        return end;
    }

    /** A string that the column would cut or alter is a misfit too. */
    private @Nullable Object convert(byte[] in, int from, int to) {
        Object result = _converter.convert(in, from, to, _scanner.takeFlags());
        Object[] one = (Object[]) Converted.value(result);
        boolean isCut = Converted.fit(result) == Fit.APPROXIMATE && _column.valueType() == DataType.STRING;
        return one == null || isCut ? null : one[0];
    }

    private int collectElements(byte[] in, int start, int matched, List<@Nullable Object> values) {
        int p = _scanner.enter(start, 0);
        if (in[p] == ']') {
            return p + 1;
        }
        while (p >= 0) {
            p = _scanner.nextItem(collect(in, p, matched, values), ']');
        }
        return ~p;
    }

    private int collectMembers(byte[] in, int start, int matched, List<@Nullable Object> values) {
        int p = _scanner.enter(start, 0);
        if (in[p] == '}') {
            return p + 1;
        }
        // Matching keys of one length are the same key, and of a repeated key only the last counts.
        Map<Integer, List<@Nullable Object>> byKeyLength = new LinkedHashMap<>();
        while (p >= 0) {
            _scanner.takeFlags();
            int keyEnd = _scanner.skipKey(p);
            int next = follow(in, p, keyEnd, matched);
            int value = _scanner.skipColon(keyEnd);
            int end;
            if (next < 0) {
                end = _scanner.skipValue(value, 0);
            } else {
                List<@Nullable Object> below = new ArrayList<>();
                byKeyLength.put(next, below);
                end = collect(in, value, next, below);
            }
            p = _scanner.nextItem(end, '}');
        }
        byKeyLength.values().forEach(below -> below.forEach(each -> add(each, values)));
        return ~p;
    }

    /** How much of the path is matched after the key that was just scanned, or -1 if the key leaves the path. */
    private int follow(byte[] in, int from, int to, int matched) {
        if ((_scanner.takeFlags() & JsonScanner.ESCAPED) == 0) {
            return match(in, from + 1, to - 1, matched);
        }
        byte[] key = JsonText.unescape(in, from, to);
        return match(key, 0, key.length, matched);
    }

    private int match(byte[] key, int from, int to, int matched) {
        int end = matched + to - from;
        boolean endsAtKey = end == _path.length || (end < _path.length && _path[end] == '.');
        return endsAtKey && Arrays.equals(key, from, to, _path, matched, end) ? end + 1 : -1;
    }

    private boolean isNullMarker(byte[] in, int from, int to) {
        Set<String> markers = _column.nullMarkers();
        return markers != null && in[from] == '"' && markers.contains(JsonText.decode(in, from, to));
    }

    /** One value past the limit shows that there are too many. */
    private static void add(@Nullable Object value, List<@Nullable Object> values) {
        if (values.size() <= Column.MAX_VALUES) {
            values.add(value);
        }
    }
}
