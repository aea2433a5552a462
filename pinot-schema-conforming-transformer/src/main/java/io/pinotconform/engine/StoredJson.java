package io.pinotconform.engine;

import com.fasterxml.jackson.databind.util.RawValue;

/**
 * A JSON text on its way into a column. Pinot parses a String for a JSON column and writes it again, which is slow and
 * respells numbers; a raw value passes through. A STRING column takes it by {@link #toString}.
 */
final class StoredJson extends RawValue {
    static final StoredJson EMPTY_OBJECT = new StoredJson("{}");

    StoredJson(String json) {
        super(json);
    }

    @Override
    public String toString() {
        return (String) rawValue();
    }
}
