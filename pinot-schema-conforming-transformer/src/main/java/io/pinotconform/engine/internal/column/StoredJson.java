package io.pinotconform.engine.internal.column;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.databind.SerializerProvider;
import com.fasterxml.jackson.databind.util.RawValue;
import java.io.IOException;

/**
 * A JSON text on its way into a column. Pinot parses a String for a JSON column and writes it again, which is slow and
 * respells numbers; a raw value passes through. A STRING column takes it by {@link #toString}.
 */
public final class StoredJson extends RawValue {
    public static final StoredJson EMPTY_OBJECT = new StoredJson("{}");

    public StoredJson(String json) {
        super(json);
    }

    @Override
    public void serialize(JsonGenerator out, SerializerProvider provider) throws IOException {
        out.writeRawValue(toString());
    }

    @Override
    public String toString() {
        return (String) rawValue();
    }
}
