package io.pinotconform.engine.internal.column;

import com.fasterxml.jackson.core.io.NumberOutput;
import com.fasterxml.jackson.databind.JsonNode;
import io.pinotconform.json.BadJsonException;
import io.pinotconform.json.JsonBuffer;
import java.lang.reflect.Array;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.sql.Timestamp;
import java.time.Instant;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import org.apache.commons.codec.binary.Hex;
import org.apache.pinot.spi.data.readers.GenericRow;
import org.apache.pinot.spi.utils.ByteArray;
import org.jspecify.annotations.Nullable;

/** Writes the Java values of Pinot's rows as JSON. Bytes become hex, and what JSON has no form for becomes text. */
public final class ValueWriter {
    private static final int MAX_KEPT_KEY_CHARS = 64;

    private final JsonBuffer _out = new JsonBuffer();
    private final NonJsonValues _nonJson = new NonJsonValues(_out);
    private final int _maxDepth;

    /** Recent keys by their hash, and their JSON with the colon. */
    private final @Nullable String[] _keys;

    private final byte[] @Nullable [] _writtenKeys;

    /** For a single use. */
    public ValueWriter(int maxDepth) {
        this(maxDepth, 1);
    }

    /** For many rows, whose keys it then remembers in this many slots, a power of two. */
    public ValueWriter(int maxDepth, int keySlots) {
        _keys = new String[keySlots];
        _writtenKeys = new byte[keySlots][];
        _maxDepth = maxDepth;
    }

    /** Returns the same buffer each time, filled anew. */
    public JsonBuffer write(@Nullable Object value) {
        _out.clear();
        _nonJson.clear();
        write(value, 0);
        return _out;
    }

    /** The bytes and the times in whatever was written last. */
    public NonJsonValues nonJsonValues() {
        return _nonJson;
    }

    private void write(@Nullable Object value, int depth) {
        if (value instanceof String) {
            _out.appendText((String) value);
        } else if (value instanceof Integer || value instanceof Long) {
            _out.appendLong(((Number) value).longValue());
        } else if (value == null || value instanceof Boolean) {
            _out.appendJson(String.valueOf(value));
        } else if (value instanceof Number) {
            writeNumber((Number) value);
        } else if (value instanceof Object[]) {
            writeArray((Object[]) value, depth);
        } else if (value instanceof HashMap) {
            // A test for a class is much quicker than one for an interface, and this is what Pinot's extractors make.
            writeObject((HashMap<?, ?>) value, depth);
        } else if (JsonViews.isOurs(value) || value instanceof JsonNode) {
            _out.appendJson(value.toString());
        } else if (value instanceof Map) {
            writeObject((Map<?, ?>) value, depth);
        } else {
            writeOther(value, depth);
        }
    }

    private void writeNumber(Number number) {
        if (number instanceof Float && Float.isFinite((Float) number)) {
            _out.appendJson(NumberOutput.toString((Float) number, true));
        } else if (number instanceof Double && Double.isFinite((Double) number)) {
            _out.appendJson(NumberOutput.toString((Double) number, true));
        } else if (number instanceof BigDecimal
                || number instanceof BigInteger
                || number instanceof Short
                || number instanceof Byte) {
            _out.appendJson(number.toString());
        } else {
            _out.appendText(number.toString());
        }
    }

    private void writeOther(Object value, int depth) {
        if (value instanceof GenericRow) {
            writeObject(((GenericRow) value).getFieldToValueMap(), depth);
        } else if (value instanceof Collection) {
            writeArray(((Collection<?>) value).toArray(), depth);
        } else if (value instanceof byte[]) {
            writeBytes(Hex.encodeHexString((byte[]) value));
        } else if (value instanceof ByteArray) {
            writeBytes(((ByteArray) value).toHexString());
        } else if (value instanceof ByteBuffer) {
            writeBytes(Hex.encodeHexString(((ByteBuffer) value).duplicate()));
        } else if (value instanceof Timestamp) {
            writeTime(((Timestamp) value).toInstant());
        } else if (value.getClass().isArray()) {
            Object[] boxed = new Object[Array.getLength(value)];
            Arrays.setAll(boxed, i -> Array.get(value, i));
            writeArray(boxed, depth);
        } else {
            _out.appendText(value.toString());
        }
    }

    private void writeBytes(String hex) {
        _nonJson.markBytes();
        _out.appendText(hex);
    }

    /** Epoch milliseconds, or ISO-8601 for a time that is finer than those. A time column reads either back. */
    private void writeTime(Instant time) {
        _nonJson.markTime(time);
        long millis = time.toEpochMilli();
        if (Instant.ofEpochMilli(millis).equals(time)) {
            _out.appendLong(millis);
        } else {
            _out.appendText(time.toString());
        }
    }

    private void writeObject(Map<?, ?> members, int depth) {
        open('{', depth);
        for (Map.Entry<?, ?> member : members.entrySet()) {
            writeKey(String.valueOf(member.getKey()));
            write(member.getValue(), depth + 1);
            _out.append(',');
        }
        _out.close('}');
    }

    private void writeKey(String key) {
        int slot = key.hashCode() & (_keys.length - 1);
        byte[] written = _writtenKeys[slot];
        if (written != null && key.equals(_keys[slot])) {
            _out.append(written, 0, written.length);
            return;
        }
        int start = _out.size();
        _out.appendText(key);
        _out.append(':');
        if (key.length() <= MAX_KEPT_KEY_CHARS) {
            _keys[slot] = key;
            _writtenKeys[slot] = Arrays.copyOfRange(_out.bytes(), start, _out.size());
        }
    }

    private void writeArray(@Nullable Object[] elements, int depth) {
        open('[', depth);
        for (Object element : elements) {
            write(element, depth + 1);
            _out.append(',');
        }
        _out.close(']');
    }

    private void open(char bracket, int depth) {
        if (depth >= _maxDepth) {
            throw BadJsonException.tooDeep(BadJsonException.NOWHERE, _maxDepth);
        }
        _out.append(bracket);
    }
}
