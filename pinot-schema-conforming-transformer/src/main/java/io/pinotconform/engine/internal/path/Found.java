package io.pinotconform.engine.internal.path;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.pinotconform.engine.internal.column.Converted;
import io.pinotconform.engine.internal.column.Converter;
import io.pinotconform.engine.internal.restore.RecordAssembler;
import io.pinotconform.json.JsonBuffer;
import io.pinotconform.json.JsonScanner;
import io.pinotconform.json.JsonText;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One JSON value other than null, as a range of checked bytes. */
final class Found {
    private static final int ANY_TEXT = JsonScanner.ESCAPED | JsonScanner.NON_ASCII;

    private final byte[] _in;
    private final int _from;
    private final int _to;
    private final int _flags;
    private final boolean _inArray;

    Found(byte[] in, int from, int to, int flags, boolean inArray) {
        _in = in;
        _from = from;
        _to = to;
        _flags = flags;
        _inArray = inArray;
    }

    static Found of(String json) {
        byte[] bytes = json.getBytes(UTF_8);
        return new Found(bytes, 0, bytes.length, ANY_TEXT, false);
    }

    /** The object that a dotted key stands for: {@code "db.ms":5} holds <code>{"ms":5}</code> at {@code db}. */
    static Found objectOf(String key, byte[] in, int from, int to) {
        JsonBuffer object = new JsonBuffer();
        object.append('{');
        object.appendText(key);
        object.append(':');
        object.append(in, from, to);
        object.append('}');
        return new Found(object.bytes(), 0, object.size(), ANY_TEXT, false);
    }

    /** An object's members can lie in several columns, and under dotted keys. */
    static Found merged(List<Found> objects) {
        RecordAssembler object = new RecordAssembler();
        objects.forEach(part -> object.addExtras(part.json()));
        return of(object.toJson());
    }

    Found inArray() {
        return new Found(_in, _from, _to, _flags, true);
    }

    /** Whether the way to it led through an array. */
    boolean isInArray() {
        return _inArray;
    }

    boolean isArray() {
        return _in[_from] == '[';
    }

    boolean isObject() {
        return _in[_from] == '{';
    }

    boolean isPlainScalar() {
        return !_inArray && !isArray() && !isObject();
    }

    String json() {
        if (!isArray() && !isObject()) {
            return new String(_in, _from, _to - _from, UTF_8);
        }
        JsonBuffer compact = new JsonBuffer();
        compact.appendCompact(_in, _from, _to, false);
        return compact.toString();
    }

    /** A string's own text, or else the compact JSON. */
    String text() {
        return _in[_from] == '"' ? JsonText.decode(_in, _from, _to, _flags) : json();
    }

    /** What a column with this converter would hold. */
    @Nullable
    Object read(Converter converter) {
        return isArray() || isObject() ? null : Converted.value(converter.convert(_in, _from, _to, _flags));
    }

    /** Adds itself or, if it is an array, its elements at any depth, less the nulls. */
    void addElementsTo(List<Found> elements) {
        if (!isArray()) {
            elements.add(this);
            return;
        }
        JsonScanner scanner = new JsonScanner(JsonScanner.MAX_DEPTH);
        scanner.reset(_in, _to);
        for (int p = _from; p < _to; ) {
            if (JsonText.isOneOf(_in[p], "[],") || JsonText.isSpace(_in[p])) {
                p++;
                continue;
            }
            int end = scanner.skipValue(p, 0);
            if (_in[p] != 'n') {
                elements.add(new Found(_in, p, end, ANY_TEXT, true));
            }
            p = end;
        }
    }
}
