package io.pinotconform.json;

import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A text with the faults of common JSON writers corrected. It never adds or moves a bracket, a key or the quote of a
 * string, and passes on any other fault, so the result has still to be scanned.
 */
public final class JsonRepair {
    /** As Python, JavaScript and Java, Go, and C's printf spell them, after a sign. */
    private static final Set<String> NOT_NUMBERS = Set.of("NaN", "Infinity", "Inf", "nan", "inf");

    private static final int HEX_ESCAPE_BYTES = 4;

    /** Unusual bytes are decoded this many at a time, which bounds the memory. */
    private static final int RUN_BYTES = 256;

    private final byte[] _in;
    private final int _end;
    private final boolean _joinsLines;
    private final int _maxBytes;
    private final JsonBuffer _out = new JsonBuffer();
    private final CharsetDecoder _utf8 = StandardCharsets.UTF_8.newDecoder();
    private final ByteBuffer _run = ByteBuffer.allocate(RUN_BYTES);
    private final CharBuffer _chars = CharBuffer.allocate(RUN_BYTES);
    private boolean _isChanged;

    private JsonRepair(byte[] in, int end, boolean joinsLines, int maxBytes) {
        _in = in;
        _end = end;
        _joinsLines = joinsLines;
        _maxBytes = maxBytes;
    }

    /**
     * Null if the range has none of the faults, has a string without an end, or would grow past {@code maxBytes}.
     *
     * @param joinsLines whether a string may hold a raw line break, which it may not where lines separate records
     */
    public static @Nullable JsonRepair of(byte[] in, int from, int to, boolean joinsLines, int maxBytes) {
        JsonRepair repair = new JsonRepair(in, to, joinsLines, maxBytes);
        return repair.copy(JsonText.skipSpace(in, from, to)) && repair._isChanged ? repair : null;
    }

    /** A copy, without white space around it. */
    public byte[] json() {
        int size = _out.size();
        while (JsonText.isSpace(_out.bytes()[size - 1])) {
            size--;
        }
        return Arrays.copyOf(_out.bytes(), size);
    }

    /** Whether the result is a JSON object and nothing else. */
    public boolean isOneObject() {
        byte[] json = json();
        return json[0] == '{' && JsonText.flagsOf(json) >= 0;
    }

    private boolean copy(int from) {
        // The first byte of the last token. At the start, as after a colon, no value has ended.
        byte last = ':';
        int p = from;
        while (p >= 0 && p < _end && _out.size() <= _maxBytes) {
            byte next = _in[p];
            if (next == '"') {
                p = copyString(p);
            } else if (next == ',' && !JsonText.isOneOf(last, "{[,:") && isOneOfAfterSpace(p + 1, "}]")) {
                _isChanged = true;
                p++;
            } else {
                p = copyWord(p, last);
            }
            last = JsonText.isSpace(next) ? last : next;
        }
        return p == _end && _out.size() <= _maxBytes;
    }

    /** Copies one byte and the letters after it. */
    private int copyWord(int start, byte last) {
        int letters = JsonText.isOneOf(_in[start], "+-") ? start + 1 : start;
        int end = letters;
        while (end < _end && Character.isLetter(_in[end])) {
            end++;
        }
        if (end > letters
                && JsonText.isOneOf(last, ":[,")
                && NOT_NUMBERS.contains(JsonText.ascii(_in, letters, end))
                && isOneOfAfterSpace(end, ",}]")) {
            _isChanged = true;
            _out.appendText(JsonText.ascii(_in, start, end));
            return end;
        }
        end = Math.max(end, start + 1);
        _out.append(_in, start, end);
        return end;
    }

    /** The position after the string, or -1 if it has no end. */
    private int copyString(int quote) {
        _out.append('"');
        int p = quote + 1;
        while (p < _end && _out.size() <= _maxBytes) {
            byte next = _in[p];
            // A line that begins an object is the next record, after one that was cut.
            if ((next == '\n' && !_joinsLines) || ((next == '\n' || next == '\r') && beginsObject(p + 1))) {
                return -1;
            }
            if (isHexEscape(p)) {
                _isChanged = true;
                addToRun((byte) (Character.digit(_in[p + 2], 16) << 4 | Character.digit(_in[p + 3], 16)));
                p += HEX_ESCAPE_BYTES;
            } else if (next < ' ') {
                if (next >= 0) {
                    _isChanged = true;
                }
                addToRun(next);
                p++;
            } else {
                writeRun(true);
                int end = Math.min(_end, p + (next == '\\' ? 2 : 1));
                _out.append(_in, p, end);
                p = end;
                if (next == '"') {
                    return p;
                }
            }
        }
        return -1;
    }

    private boolean beginsObject(int lineStart) {
        int p = lineStart;
        while (p < _end && JsonText.isOneOf(_in[p], " \t")) {
            p++;
        }
        return p < _end && _in[p] == '{' && isOneOfAfterSpace(p + 1, "\"}");
    }

    private boolean isHexEscape(int p) {
        return _in[p] == '\\'
                && _end - p >= HEX_ESCAPE_BYTES
                && _in[p + 1] == 'x'
                && Character.digit(_in[p + 2], 16) >= 0
                && Character.digit(_in[p + 3], 16) >= 0;
    }

    private boolean isOneOfAfterSpace(int from, String bytes) {
        int p = JsonText.skipSpace(_in, from, _end);
        return p < _end && JsonText.isOneOf(_in[p], bytes);
    }

    private void addToRun(byte unusual) {
        if (!_run.hasRemaining()) {
            writeRun(false);
        }
        _run.put(unusual);
    }

    /** A byte that is no part of a UTF-8 character is read as Latin-1, which keeps its value. */
    private void writeRun(boolean isComplete) {
        if (_run.position() == 0) {
            return;
        }
        _run.flip();
        _chars.clear();
        _utf8.reset();
        while (_utf8.decode(_run, _chars, isComplete).isError()) {
            _isChanged = true;
            _chars.put((char) (_run.get() & 0xFF));
        }
        _run.compact();
        _chars.flip().codePoints().forEach(_out::appendUnusual);
    }
}
