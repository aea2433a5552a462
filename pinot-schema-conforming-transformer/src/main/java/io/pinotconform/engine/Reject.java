package io.pinotconform.engine;

import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.UnaryOperator;

/** A record that could not be accepted. */
public final class Reject {
    private final RejectReason _reason;
    private final String _message;
    private final long _line;
    private final byte[] _bytes;
    private final boolean _whole;
    private final UnaryOperator<byte[]> _dropRules;

    Reject(
            RejectReason reason,
            String message,
            long line,
            byte[] bytes,
            boolean whole,
            UnaryOperator<byte[]> dropRules) {
        _reason = reason;
        _message = message;
        _line = line;
        _bytes = bytes;
        _whole = whole;
        _dropRules = dropRules;
    }

    public RejectReason reason() {
        return _reason;
    }

    /** Why, at which byte, and what to do. It quotes nothing of the record. */
    public String message() {
        return _message;
    }

    /** The line of its file on which the record begins, from 1. It is 0 for a message. */
    public long line() {
        return _line;
    }

    /**
     * The record's text, up to {@code maxRecordBytes}. Dropped paths are left out of it if it is JSON. Malformed text
     * has no paths, so it is cut where it first names a dropped key.
     */
    public String text() {
        return new String(_dropRules.apply(_bytes), StandardCharsets.UTF_8);
    }

    /** The value of the reject column. */
    String toJson() {
        byte[] bytes = _dropRules.apply(_bytes);
        Map<String, Object> members = new LinkedHashMap<>();
        members.put("reason", _reason.name());
        members.put("message", _message);
        members.put("text", new String(bytes, StandardCharsets.UTF_8));
        if (!_whole) {
            members.put("cut", true);
        } else if (!isUtf8(bytes)) {
            members.put("base64", Base64.getEncoder().encodeToString(bytes));
        }
        return new ValueWriter(1).write(members).toString();
    }

    private static boolean isUtf8(byte[] bytes) {
        try {
            StandardCharsets.UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes));
            return true;
        } catch (CharacterCodingException e) {
            return false;
        }
    }
}
