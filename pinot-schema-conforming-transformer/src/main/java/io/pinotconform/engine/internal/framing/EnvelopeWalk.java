package io.pinotconform.engine.internal.framing;

import static io.pinotconform.engine.internal.framing.InputWindow.END;

import io.pinotconform.config.internal.RecordsPath;
import io.pinotconform.json.BadJsonException;
import io.pinotconform.json.JsonScanner;
import io.pinotconform.json.JsonText;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * One pass over a message, which lists its elements and their enclosing members in a {@link Spool}. An enclosing member
 * may come after the array, so no record is complete before the pass has ended.
 *
 * <p>An entry is a kind and two numbers. {@link #ELEMENT} has its line and its length, and then its text. {@link #OPEN}
 * has the position of the object's members. {@link #CLOSE} has their length, and then the members. Values are copied
 * even if they are malformed, so that each costs only the records that hold it.
 */
final class EnvelopeWalk {
    static final int ELEMENT = 0;
    static final int OPEN = 1;
    static final int CLOSE = 2;
    static final int HEADER_BYTES = 3 * Long.BYTES;

    /** How much must be in the window after a value, to see what follows it. */
    private static final int LOOK_AHEAD = 1 << 10;

    private static final byte[] EMPTY_ARRAY = {'[', ']'};
    private static final byte[] NO_ELEMENT = {','};

    private final InputWindow _window;
    private final RecordsPath _path;
    private final int _maxBytes;
    private final boolean _repairs;
    private final Spool _spool;
    private final JsonScanner _scanner = new JsonScanner(JsonScanner.MAX_DEPTH);
    private int _indent;
    private long _elements;
    private long _ownBytes;
    private long _copiedBytes;
    private boolean _foundArray;
    private boolean _passedTrailingComma;

    EnvelopeWalk(InputWindow window, RecordsPath path, int maxRecordBytes, boolean repairs, Spool spool) {
        _repairs = repairs;
        _window = window;
        _path = path;
        _maxBytes = maxRecordBytes;
        _spool = spool;
    }

    /** False if the text is not objects in a row, or none of them has an array on the path. */
    boolean run() throws IOException {
        try {
            while (skipSpace() == '{') {
                takeRecords(0, true);
            }
            return _foundArray && skipSpace() == END;
        } catch (BadJsonException fault) {
            return false;
        }
    }

    boolean passedTrailingComma() {
        return _passedTrailingComma;
    }

    boolean foundArray() {
        return _foundArray;
    }

    long elements() {
        return _elements;
    }

    /** The bytes of the elements and of the enclosing members, each counted once. */
    long ownBytes() {
        return _ownBytes;
    }

    /** The bytes of enclosing members in all the records together. */
    long copiedBytes() {
        return _copiedBytes;
    }

    /** Lists the records of an object that this many keys have led to. If it has none, it is one itself. */
    private void takeRecords(int passed, boolean isMessage) throws IOException {
        long line = _window.line();
        EnclosingMembers members = takeObject(passed, isMessage);
        if (members != null) {
            byte[] record = members.toObject();
            addElement(line, record, 0, record.length);
        }
    }

    /** Null if the object's records are listed. Otherwise it has none, and these are all its members. */
    private @Nullable EnclosingMembers takeObject(int passed, boolean isMessage) throws IOException {
        long open = _spool.size();
        long before = _elements;
        addHeader(OPEN, 0, 0);
        EnclosingMembers members = new EnclosingMembers();
        boolean hasEmptyArray = false;
        _window.skip(1, false);
        boolean more = !skipIf('}');
        while (more) {
            hasEmptyArray |= takeMember(passed, members);
            more = goesOn('}');
        }
        boolean hasRecords = _elements > before;
        long close = _spool.size();
        addHeader(CLOSE, 0, 0);
        (hasRecords ? members : new EnclosingMembers()).writeTo(_spool);
        _spool.setLong(close + 2 * Long.BYTES, _spool.size() - close - HEADER_BYTES);
        _spool.setLong(open + Long.BYTES, close + HEADER_BYTES);
        _ownBytes += hasRecords ? members.bytes() : 0;
        _copiedBytes += (_elements - before) * members.bytes();
        if (isMessage && hasEmptyArray && members.members().size() == 1) {
            _foundArray = true;
            return null;
        }
        return hasRecords ? null : members;
    }

    /** True if it is an empty array on the path. */
    private boolean takeMember(int passed, EnclosingMembers members) throws IOException {
        int keyEnd = skipSpace() == '"' ? endOfValue(":") : -1;
        if (keyEnd < 0) {
            throw broken();
        }
        byte[] key = Arrays.copyOfRange(_window.bytes(), _window.position(), keyEnd);
        skipTo(keyEnd);
        skipIf(':');
        int next = _path.follow(passed, JsonText.decode(key, 0, key.length));
        int first = skipSpace();
        if (next > 0 && first == '[') {
            _window.skip(1, false);
            if (skipIf(']')) {
                members.add(key, EMPTY_ARRAY, _maxBytes);
                return true;
            }
            takeElements(next);
        } else if (next > 0 && next < _path.length() && first == '{') {
            EnclosingMembers inner = takeObject(next, false);
            if (inner != null) {
                members.add(key, inner.toObject(), _maxBytes);
            }
        } else {
            int end = endOfValue(",}");
            members.add(key, end < 0 ? takeBadValue() : take(end), _maxBytes);
        }
        return false;
    }

    private void takeElements(int passed) throws IOException {
        _foundArray = true;
        do {
            if (skipSpace() == '{' && passed < _path.length()) {
                takeRecords(passed, false);
            } else {
                takeElement();
            }
        } while (skipSpace() == '{' || goesOn(']'));
    }

    private void takeElement() throws IOException {
        long line = _window.line();
        int end = endOfValue(",]");
        if (end >= 0) {
            addElement(line, _window.bytes(), _window.position(), end);
            skipTo(end);
            return;
        }
        BadRecordText text = new BadRecordText(_window, _indent, _maxBytes + 1);
        if (!text.takeElement()) {
            throw broken();
        }
        _indent = text.endsLine() ? 0 : _indent;
        byte[] bytes = text.length() == 0 ? NO_ELEMENT : text.bytes();
        addElement(line, bytes, 0, bytes.length);
    }

    /** The end of a well-formed value that one of these bytes follows. Otherwise, or if it is too long, -1. */
    private int endOfValue(String followers) throws IOException {
        while (true) {
            int start = _window.position();
            boolean mayGrow = _window.limit() - start <= _maxBytes + LOOK_AHEAD;
            _scanner.reset(_window.bytes(), _window.limit());
            try {
                int end = _scanner.skipValue(start, 0);
                int next = _scanner.skipSpace(end);
                if (_window.limit() - next < LOOK_AHEAD && mayGrow && _window.extend()) {
                    continue;
                }
                if (_scanner.at(next) == ',' && followers.endsWith("]")) {
                    _scanner.refuseKeyAt(_scanner.skipSpace(next + 1), end);
                }
                return JsonText.isOneOf(_scanner.at(next), followers) ? end : -1;
            } catch (BadJsonException fault) {
                if (!fault.isCutOff() || !mayGrow || !_window.extend()) {
                    return -1;
                }
            }
        }
    }

    /** A member's value that is malformed or too long, up to the comma or brace after it. */
    private byte[] takeBadValue() throws IOException {
        ByteArrayOutputStream kept = new ByteArrayOutputStream();
        Nesting nesting = new Nesting();
        nesting.take(':');
        for (int next = _window.peek(0); next != END; next = _window.peek(0)) {
            if (!nesting.isOpen() && !nesting.isInString() && JsonText.isOneOf(next, ",}")) {
                return kept.toByteArray();
            }
            if (kept.size() <= _maxBytes) {
                kept.write(next);
            }
            nesting.take(next);
            _window.skip(1, next == '\n');
        }
        throw broken();
    }

    private byte[] take(int end) {
        int start = _window.position();
        skipTo(end);
        return Arrays.copyOfRange(_window.bytes(), start, cut(start, end));
    }

    /** One byte past the limit is enough to show that a text is too long. */
    private int cut(int start, int end) {
        return start + Math.min(end - start, _maxBytes + 1);
    }

    private void skipTo(int end) {
        _window.skip(end - _window.position(), (_scanner.takeFlags() & JsonScanner.SPACED) != 0);
    }

    private void addElement(long line, byte[] in, int start, int end) throws IOException {
        addHeader(ELEMENT, line, cut(start, end) - start);
        _spool.write(in, start, cut(start, end));
        _ownBytes += end - start + 1L;
        _elements++;
    }

    private void addHeader(int kind, long first, long length) throws IOException {
        _spool.writeLong(kind);
        _spool.writeLong(first);
        _spool.writeLong(length);
    }

    /** Passes the comma before a further item, or else the closing bracket. */
    private boolean goesOn(char closing) throws IOException {
        if (skipIf(',')) {
            boolean isTrailing = _repairs && skipIf(closing);
            _passedTrailingComma |= isTrailing;
            return !isTrailing;
        }
        if (skipIf(closing)) {
            return false;
        }
        throw broken();
    }

    private boolean skipIf(char expected) throws IOException {
        boolean found = skipSpace() == expected;
        _window.skip(found ? 1 : 0, false);
        return found;
    }

    private int skipSpace() throws IOException {
        int next = _window.peek(0);
        for (; JsonText.isSpace(next); next = _window.peek(0)) {
            _indent = next == '\n' ? 0 : _indent + 1;
            _window.skip(1, next == '\n');
        }
        return next;
    }

    private BadJsonException broken() {
        return BadJsonException.expected(_window.position(), "the rest of an enclosing object");
    }
}
