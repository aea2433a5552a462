package io.pinotconform.engine.internal.reshape;

import io.pinotconform.json.JsonScanner;
import io.pinotconform.json.JsonText;

/** Steps through the members of a JSON object or the elements of an array. Any other value has none. */
final class JsonItems {
    private final byte[] _in;
    private final JsonScanner _scanner;
    private final boolean _isObject;
    private int _next;
    private int _index = -1;
    private int _start;
    private int _keyEnd;
    private int _value;
    private int _end;

    /** The scanner is set to these bytes. */
    JsonItems(byte[] in, JsonScanner scanner, int container) {
        _in = in;
        _scanner = scanner;
        _isObject = in[container] == '{';
        int first = _isObject || in[container] == '[' ? scanner.enter(container, 0) : -1;
        _next = first < 0 || scanner.at(first) == closing() ? -1 : first;
    }

    boolean next() {
        if (_next < 0) {
            return false;
        }
        _index++;
        _start = _next;
        _keyEnd = _isObject ? _scanner.skipKey(_start) : _start;
        _value = _isObject ? _scanner.skipColon(_keyEnd) : _start;
        _end = _scanner.skipValue(_value, 0);
        _next = _scanner.nextItem(_end, closing());
        return true;
    }

    boolean isLast() {
        return _next < 0;
    }

    /** A member's key, or an element's position. */
    String key() {
        return _isObject ? JsonText.decode(_in, _start, _keyEnd) : Integer.toString(_index);
    }

    /** Where the value begins. */
    int value() {
        return _value;
    }

    int end() {
        return _end;
    }

    private char closing() {
        return _isObject ? '}' : ']';
    }
}
