package io.pinotconform.engine.internal.framing;

import io.pinotconform.engine.RejectReason;
import io.pinotconform.engine.internal.column.ValueWriter;
import io.pinotconform.engine.internal.record.RecordScanner;
import io.pinotconform.engine.internal.record.RefusedRecordException;
import io.pinotconform.engine.internal.record.ScannedRecord;
import io.pinotconform.engine.internal.reshape.TextLine;
import io.pinotconform.json.BadJsonException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A record that could not be accepted. Its bytes leave this class only without secrets. Immutable. */
public final class Rejection {
    private final BadJsonException _fault;
    private final int _origin;
    private final long _line;
    private final byte[] _bytes;
    private final boolean _whole;
    private final DropRules _dropRules;

    /** The fault's position counts from {@code origin}. The bytes are the record's start, unless they are whole. */
    public Rejection(BadJsonException fault, int origin, long line, byte[] bytes, boolean whole, DropRules dropRules) {
        _fault = fault;
        _origin = origin;
        _line = line;
        _bytes = bytes;
        _whole = whole;
        _dropRules = dropRules;
    }

    /** The same text, rejected for another fault. */
    Rejection because(BadJsonException fault) {
        return new Rejection(fault, _origin, _line, _bytes, _whole, _dropRules);
    }

    public RejectReason reason() {
        return RefusedRecordException.reasonOf(_fault);
    }

    /** Whether the bytes are not UTF-8, which the reason alone does not tell. */
    public boolean isNotUtf8() {
        return _fault.isNotUtf8();
    }

    public String message() {
        return _fault.describe(_origin);
    }

    /** The line of its file, from 1, or 0 for a message. */
    public long line() {
        return _line;
    }

    /** Null unless {@code repairJson} makes a record of the bytes. */
    @Nullable
    ScannedRecord repairedBy(RecordScanner scanner, boolean joinsLines) {
        return _whole ? scanner.scanRepaired(_bytes, 0, _bytes.length, joinsLines) : null;
    }

    public String text() {
        return textOf(_dropRules.redact(_bytes, _whole));
    }

    private static String textOf(byte[] bytes) {
        return TextLine.unwrap(new String(bytes, StandardCharsets.UTF_8));
    }

    /** The value of the reject column. */
    public String toJson() {
        byte[] bytes = _dropRules.redact(_bytes, _whole);
        Map<String, Object> members = new LinkedHashMap<>();
        members.put("reason", reason().name());
        members.put("message", message());
        members.put("text", textOf(bytes));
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
