package io.pinotconform.engine.internal.reshape;

import io.pinotconform.json.JsonText;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** What stands around the value of a key-value pair. OTLP writes {@code {"intValue":"200"}} for 200. */
enum Wrapper {
    NONE('p', ""),
    STRING('s', "stringValue"),
    BYTES('y', "bytesValue"),
    QUOTED_INT('i', "intValue"),
    INT('n', "intValue"),
    DOUBLE('d', "doubleValue"),
    BOOLEAN('b', "boolValue"),
    ARRAY('a', "arrayValue"),
    PAIRS('k', "kvlistValue"),
    /** OTLP may leave out the {@link #VALUES} of an empty list. */
    BARE_ARRAY('e', "arrayValue"),
    BARE_PAIRS('f', "kvlistValue");

    /** The member of a list that holds its elements. */
    static final String VALUES = "values";

    private static final Set<String> KEYS = Arrays.stream(values())
            .filter(each -> each != NONE)
            .map(Wrapper::key)
            .collect(Collectors.toSet());

    /** Rows store it, so it never changes. */
    private final char _code;

    private final String _key;

    Wrapper(char code, String key) {
        _code = code;
        _key = key;
    }

    static Wrapper ofCode(char code) {
        for (Wrapper wrapper : values()) {
            if (wrapper._code == code) {
                return wrapper;
            }
        }
        throw StoredShape.unreadable();
    }

    /** The wrappers that hold, as it is, a JSON value that begins so. The usual one comes first. */
    static List<Wrapper> forScalar(char first) {
        if (first == '"') {
            return List.of(STRING, BYTES);
        }
        if (first == 't' || first == 'f') {
            return List.of(BOOLEAN);
        }
        return first == '-' || JsonText.isDigit(first) ? List.of(DOUBLE, INT) : List.of();
    }

    /** Whether the key may stand between a pair's {@code value} and what it stands for. */
    static boolean isKey(String key) {
        return KEYS.contains(key) || key.equals(VALUES);
    }

    char code() {
        return _code;
    }

    String key() {
        return _key;
    }
}
