package io.pinotconform.engine.internal.reshape;

import io.pinotconform.engine.internal.json.JsonBuffer;
import io.pinotconform.engine.internal.json.JsonScanner;
import io.pinotconform.engine.internal.json.JsonText;
import java.util.HashSet;
import java.util.Set;
import org.apache.commons.lang3.math.NumberUtils;

/** Writes an array of key-value pairs as an object, with OTLP's typed values unwrapped. It belongs to one thread. */
final class KeyValueArray {
    /** In place of a position: the JSON has another form, so what was written of it is void. */
    static final int OTHER_FORM = -1;

    /** The members of a pair, as OTLP and as AWS write them. */
    static final Set<String> KEY_NAMES = Set.of("key", "Key");

    static final Set<String> VALUE_NAMES = Set.of("value", "Value");

    /** The keys between a pair's {@code value} and what it stands for. */
    static final Set<String> WRAPPERS = Set.of(
            "stringValue", "intValue", "boolValue", "doubleValue", "bytesValue", "arrayValue", "kvlistValue", "values");

    private final byte[] _in;
    private final JsonScanner _scanner;
    private final JsonBuffer _out;

    /** The scanner is set to these bytes. */
    KeyValueArray(byte[] in, JsonScanner scanner, JsonBuffer out) {
        _in = in;
        _scanner = scanner;
        _out = out;
    }

    /** Returns the end of the checked array, or {@link #OTHER_FORM} if an object would lose any of it. */
    int writeObject(int array) {
        Set<String> keys = new HashSet<>();
        _out.append('{');
        int p = firstItem(array, ']');
        while (p >= 0) {
            int end = writePair(p, keys);
            if (end == OTHER_FORM) {
                return OTHER_FORM;
            }
            _out.append(',');
            p = _scanner.nextItem(end, ']');
        }
        _out.close('}');
        return ~p;
    }

    private int writePair(int pair, Set<String> keys) {
        if (_in[pair] != '{') {
            return OTHER_FORM;
        }
        int key = -1;
        int value = -1;
        int p = firstItem(pair, '}');
        while (p >= 0) {
            int nameEnd = _scanner.skipKey(p);
            int start = _scanner.skipColon(nameEnd);
            String name = JsonText.decode(_in, p, nameEnd);
            if (key < 0 && KEY_NAMES.contains(name) && _in[start] == '"') {
                key = start;
            } else if (value < 0 && VALUE_NAMES.contains(name)) {
                value = start;
            } else {
                return OTHER_FORM;
            }
            p = _scanner.nextItem(_scanner.skipValue(start, 0), '}');
        }
        if (key < 0 || value < 0 || !keys.add(JsonText.decode(_in, key, copy(key)))) {
            return OTHER_FORM;
        }
        _out.append(':');
        return writeValue(value) == OTHER_FORM ? OTHER_FORM : ~p;
    }

    /** An object that only looks like a typed value is kept whole. */
    private int writeValue(int value) {
        int member = _in[value] == '{' ? firstItem(value, '}') : -1;
        if (member < 0) {
            return copy(value);
        }
        int nameEnd = _scanner.skipKey(member);
        int start = _scanner.skipColon(nameEnd);
        int end = _scanner.skipValue(start, 0);
        int next = _scanner.nextItem(end, '}');
        if (next >= 0) {
            return copy(value);
        }
        String type = JsonText.decode(_in, member, nameEnd);
        if (type.equals("kvlistValue")) {
            return writeList(start, true) ? ~next : OTHER_FORM;
        }
        if (type.equals("arrayValue")) {
            return writeList(start, false) ? ~next : OTHER_FORM;
        }
        return writeScalar(type, start, end) ? ~next : copy(value);
    }

    private boolean writeScalar(String type, int start, int end) {
        byte first = _in[start];
        if (first == '"' && type.equals("intValue")) {
            String digits = JsonText.decode(_in, start, end);
            long number = NumberUtils.toLong(digits);
            boolean isExact = Long.toString(number).equals(digits);
            if (isExact) {
                _out.appendLong(number);
            }
            return isExact;
        }
        boolean fits = first == '"'
                ? type.equals("stringValue") || type.equals("bytesValue")
                : (first == 't' || first == 'f')
                        ? type.equals("boolValue")
                        : (first == '-' || JsonText.isDigit(first))
                                && (type.equals("intValue") || type.equals("doubleValue"));
        if (fits) {
            _out.append(_in, start, end);
        }
        return fits;
    }

    /** A list is an object with the array {@code values}, which OTLP leaves out if it is empty. */
    private boolean writeList(int list, boolean ofPairs) {
        if (_in[list] != '{') {
            return false;
        }
        int member = firstItem(list, '}');
        if (member < 0) {
            _out.appendJson(ofPairs ? "{}" : "[]");
            return true;
        }
        int nameEnd = _scanner.skipKey(member);
        int array = _scanner.skipColon(nameEnd);
        if (_in[array] != '[' || !JsonText.decode(_in, member, nameEnd).equals("values")) {
            return false;
        }
        int end = ofPairs ? writeObject(array) : writeArray(array);
        return end != OTHER_FORM && _scanner.nextItem(end, '}') < 0;
    }

    private int writeArray(int array) {
        _out.append('[');
        int p = firstItem(array, ']');
        while (p >= 0) {
            int end = writeValue(p);
            if (end == OTHER_FORM) {
                return OTHER_FORM;
            }
            _out.append(',');
            p = _scanner.nextItem(end, ']');
        }
        _out.close(']');
        return ~p;
    }

    private int firstItem(int container, char closing) {
        int p = _scanner.enter(container, 0);
        return _scanner.at(p) == closing ? ~(p + 1) : p;
    }

    private int copy(int value) {
        int end = _scanner.skipValue(value, 0);
        _out.append(_in, value, end);
        return end;
    }
}
