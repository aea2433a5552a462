package io.pinotconform.engine.internal.reshape;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.pinotconform.config.ConfigException;
import io.pinotconform.config.internal.BlockOptions;
import io.pinotconform.config.internal.ReshapeOptions;
import io.pinotconform.engine.internal.reshape.PathMatcher.State;
import io.pinotconform.json.BadJsonException;
import io.pinotconform.json.JsonBuffer;
import io.pinotconform.json.JsonScanner;
import io.pinotconform.json.JsonText;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Applies the reshaping options to JSON in one walk, which copies only once something changes. A parsed string or a
 * converted array is walked in its new form, so patterns reach into it. The walk recurses. It belongs to one thread.
 */
public final class Reshaper {
    /** Expansions inside each other are held at once. Together they may be this many times the size limit. */
    private static final int MAX_HELD_RECORDS = 4;

    /** JSON in more strings inside each other is cut, not parsed: each doubles the backslashes that are written. */
    private static final int MAX_STRINGS_AROUND = 4;

    private final State _root;
    private final ShapeNotes _notes;
    private final UnaryOperator<String> _hash;
    private final TextRedactor _values;

    /** Only the named patterns: a regular expression could rename the keys that columns and patterns look for. */
    private final TextRedactor _keys;

    private final boolean _hasSecretPaths;
    private final boolean _readsLines;

    /** Without shapes, a restored message may have been a line of text, so each is guarded as one. */
    private final boolean _guardsMessages;

    private final int _maxBytes;
    private final JsonBuffer _out = new JsonBuffer();
    private Copies _copies = new Copies();
    private int _maxDepth;
    private long _heldBytes;
    private boolean _renamedKeys;
    private int _cutStrings;

    /** The shape of the value that was walked last, or null if it has none. */
    private @Nullable Shape _shape;

    private Reshaper(BlockOptions config, UnaryOperator<String> hash, int maxBytes) {
        Set<String> patterns = config.reshape().patternsToRedact();
        _root = new PathMatcher(config).root();
        _notes = new ShapeNotes(config);
        _hash = hash;
        _values = new TextRedactor(patterns);
        _keys = new TextRedactor(
                patterns.stream().filter(ReshapeOptions.PATTERN_NAMES::contains).collect(Collectors.toList()));
        _hasSecretPaths = !config.secretPaths().isEmpty();
        _readsLines = config.reshape().textLines();
        _guardsMessages = _readsLines && _hasSecretPaths && !config.reshape().keepShape();
        _maxBytes = maxBytes;
    }

    /** Throws a {@link ConfigException} if the config hashes and there is no key. */
    public static Reshaper withKey(BlockOptions config, int maxBytes) {
        return config.reshape().fieldPathsToHash().isEmpty()
                ? withoutKey(config, maxBytes)
                : new Reshaper(config, new Hasher(config.reshape())::hash, maxBytes);
    }

    /** It redacts the values that it would hash. */
    public static Reshaper withoutKey(BlockOptions config, int maxBytes) {
        return new Reshaper(config, text -> TextRedactor.REPLACEMENT, maxBytes);
    }

    /**
     * Reshapes each JSON value in the range. Returns null if nothing changes, and otherwise a buffer that is valid
     * until the next call. Throws a {@link BadJsonException} for JSON that is malformed or too deep, and a {@link
     * TooLargeException}.
     */
    public @Nullable JsonBuffer reshape(byte[] in, int from, int to, int maxDepth) {
        _out.clear();
        _maxDepth = maxDepth;
        _heldBytes = 0;
        _renamedKeys = false;
        _cutStrings = 0;
        _shape = null;
        if (!_root.reshapes() && !_values.isOn() && !_hasSecretPaths && !TextLine.isWrapped(in, from, to)) {
            return null;
        }
        _notes.beginRecord();
        _copies = new Copies();
        Walk walk = new Walk(in, from, to, 0);
        walk._copiesOfRecord = _copies;
        for (int p = JsonText.skipSpace(in, from, to); p < to; ) {
            p = JsonText.skipSpace(in, walk.record(p, 0), to);
        }
        if (walk._copied == from) {
            return null;
        }
        walk.replace(to, to);
        return _out;
    }

    /** Where a byte of the last output stood in the input, or -1 if it was not copied from there. */
    public int originOf(int position) {
        return _copies.originOf(position);
    }

    /** Whether the last call redacted a key, or gave a line of text its own. */
    public boolean renamedKeys() {
        return _renamedKeys;
    }

    /** How many strings the last call cut, because they could not be parsed and may hold a secret. */
    public int cutStrings() {
        return _cutStrings;
    }

    /** How the last value of the last call was written. Null if it was not reshaped, or without {@code keepShape}. */
    public @Nullable Shape shape() {
        return _shape;
    }

    /** The walk over one array of bytes. Each method takes the start of a value and returns its end. */
    private final class Walk {
        private final byte[] _in;
        private final JsonScanner _scanner = new JsonScanner(_maxDepth);

        /**
         * How many strings that stay strings lie around these bytes. Inside one, values are hidden and none is
         * reshaped.
         */
        private final int _stringsAround;

        /** What stands before this position is in the output. */
        private int _copied;

        /** Null in an expansion. */
        private @Nullable Copies _copiesOfRecord;

        /** Set if these bytes are the fields of a line. */
        private @Nullable LineFields _line;

        Walk(byte[] in, int from, int to, int stringsAround) {
            _stringsAround = stringsAround;
            _in = in;
            _copied = from;
            _scanner.reset(in, to);
        }

        /**
         * Only a reject's text has anything but an object here. A string is a record that was encoded twice, or a line.
         */
        int record(int start, int depth) {
            byte first = _scanner.at(start);
            if (first == '[') {
                int p = _scanner.firstItem(start, depth, ']');
                while (p >= 0) {
                    p = _scanner.nextItem(record(p, depth + 1), ']');
                }
                _shape = null;
                return ~p;
            }
            if (_readsLines && TextLine.isWrapped(_in, start, _in.length)) {
                return line(start, depth);
            }
            if (first == '{' && _guardsMessages) {
                return members(start, _root, depth, false, null);
            }
            if (first != '"') {
                return value(start, _root, depth, false, null);
            }
            int end = _scanner.skipScalar(start, first);
            text(start, end, _root, depth, true);
            _shape = null;
            return end;
        }

        /** Writes the fields of a line in place of the record that holds it. */
        private int line(int start, int depth) {
            int end = _scanner.skipValue(start, depth);
            int text = start + TextLine.START.length();
            int textEnd = JsonText.end(_in, text);
            LineFields fields =
                    LineFields.of(new String(JsonText.unescape(_in, text, textEnd), ISO_8859_1), _values::redact);
            String others = new String(_in, textEnd, end - 1 - textEnd, ISO_8859_1).strip();
            byte[] record = fields.toJson(others.isEmpty() ? "" : others.substring(1) + ",");
            Walk walk = new Walk(record, 0, record.length, 0);
            walk._line = fields;
            _renamedKeys = true;
            replace(start, end);
            walk.expansion(_root, depth, false, fields.shape(_notes));
            return end;
        }

        private boolean holdsLine(String key, State state) {
            boolean mayHaveBeenOne = _guardsMessages
                    && !state.parses()
                    && (key.equals(LineFields.MESSAGE) || key.equals(LineFields.PREFIX));
            boolean isOne = _line != null && _line.hasTextAt(key) && (_line.isPlain() || !state.parses());
            return (mayHaveBeenOne || isOne) && !state.hashes() && !state.drops();
        }

        /**
         * {@code inPairs} holds inside a key-value array that stays, where a secret must still be found by its pair's
         * key. {@code known} is what converting an array around the value has noted of it.
         */
        int value(int start, State state, int depth, boolean inPairs, @Nullable Shape known) {
            _shape = null;
            boolean keepsDropped = inPairs || _stringsAround > 0;
            if (keepsDropped && state.drops()) {
                // The engine would not find this path.
                int end = _scanner.skipValue(start, depth);
                if (_in[start] != 'n') {
                    replace(start, end).appendJson("null");
                }
                return end;
            }
            if (!state.reshapes() && !_values.isOn() && !keepsDropped) {
                _shape = known;
                return _scanner.skipValue(start, depth);
            }
            byte first = _scanner.at(start);
            if (first == '{') {
                return members(start, state, depth, inPairs, known);
            }
            if (first == '[') {
                return state.converts() && known == null && _stringsAround == 0
                        ? pairs(start, state, depth, inPairs)
                        : elements(start, state, depth, inPairs || (state.converts() && _hasSecretPaths), known);
            }
            int end = _scanner.skipScalar(start, first);
            if (first == '"') {
                string(start, end, state, depth, inPairs);
            } else if (first != 'n' && state.hashes()) {
                replace(start, end).appendText(_hash.apply(Hasher.textOf(JsonText.ascii(_in, start, end))));
            }
            return end;
        }

        private int members(int start, State state, int depth, boolean inPairs, @Nullable Shape known) {
            Shape shape = known;
            State ofValue = inPairs ? stateOfPair(start, state, depth) : null;
            RedactedKeys redactedKeys = null;
            int p = _scanner.firstItem(start, depth, '}');
            while (p >= 0) {
                int keyEnd = _scanner.skipKey(p);
                State next = state.follow(_in, p, keyEnd);
                boolean mayHoldLine = depth == 0 && (_guardsMessages || _line != null);
                String key = inPairs || _keys.isOn() || known != null || mayHoldLine
                        ? JsonText.decode(_in, p, keyEnd)
                        : null;
                if (key != null && ofValue != null && KeyValueArray.VALUE_NAMES.contains(key)) {
                    next = next.or(ofValue);
                } else if (key != null && inPairs && Wrapper.isKey(key)) {
                    next = next.or(state);
                }
                Shape ofMember = known == null ? null : known._children.remove(key);
                String redacted = key != null && _keys.isOn() && !next.drops() ? _keys.redact(key) : key;
                if (key != null && redacted != null && !redacted.equals(key)) {
                    redactedKeys = redactedKeys == null ? new RedactedKeys(keysOf(start, depth)) : redactedKeys;
                    String distinct = redactedKeys.distinct(key, redacted);
                    int written = replace(p, keyEnd).size();
                    _out.appendText(distinct);
                    next = next.or(state.follow(_out.bytes(), written, _out.size()));
                    _renamedKeys = true;
                    if (known != null) {
                        known.rename(key, distinct);
                    }
                    key = distinct;
                }
                int from = _scanner.skipColon(keyEnd);
                int end = mayHoldLine
                                && JsonText.isOneOf(_scanner.at(from), _line == null ? "\"" : "\"[")
                                && holdsLine(String.valueOf(key), next)
                        ? record(from, depth + 1)
                        : value(from, next, depth + 1, inPairs, ofMember);
                if (shape != null || _shape != null) {
                    shape = withChild(shape, key == null ? JsonText.decode(_in, p, keyEnd) : key);
                }
                p = _scanner.nextItem(end, '}');
            }
            _shape = shape;
            return ~p;
        }

        /** Notes the shape of the value that was walked last. Of duplicate keys the last counts. */
        private @Nullable Shape withChild(@Nullable Shape parent, String key) {
            Shape shape = parent == null ? _notes.newShape() : parent;
            if (shape != null) {
                shape._children.compute(key, (unused, earlier) -> _shape);
            }
            return shape;
        }

        /**
         * The state that the object's {@code value} would have under its {@code key}, or null if it has no such key.
         */
        private @Nullable State stateOfPair(int object, State state, int depth) {
            State found = null;
            for (int p = _scanner.firstItem(object, depth, '}'); p >= 0; ) {
                int keyEnd = _scanner.skipKey(p);
                int value = _scanner.skipColon(keyEnd);
                int end = _scanner.skipValue(value, depth + 1);
                if (_in[value] == '"' && KeyValueArray.KEY_NAMES.contains(JsonText.decode(_in, p, keyEnd))) {
                    State next = state.follow(_in, value, end);
                    found = found == null ? next : found.or(next);
                }
                p = _scanner.nextItem(end, '}');
            }
            return found;
        }

        private Set<String> keysOf(int object, int depth) {
            Set<String> keys = new HashSet<>();
            for (int p = _scanner.firstItem(object, depth, '}'); p >= 0; ) {
                int keyEnd = _scanner.skipKey(p);
                keys.add(JsonText.decode(_in, p, keyEnd));
                p = _scanner.nextItem(_scanner.skipValue(_scanner.skipColon(keyEnd), depth + 1), '}');
            }
            return keys;
        }

        private int elements(int start, State state, int depth, boolean inPairs, @Nullable Shape known) {
            Shape shape = known;
            int p = _scanner.firstItem(start, depth, ']');
            for (int i = 0; p >= 0; i++) {
                Shape ofElement = known == null ? null : known._children.get(Integer.toString(i));
                p = _scanner.nextItem(value(p, state, depth + 1, inPairs, ofElement), ']');
                if (_shape != null) {
                    shape = withChild(shape, Integer.toString(i));
                }
            }
            _shape = shape;
            return ~p;
        }

        private int pairs(int start, State state, int depth, boolean inPairs) {
            int end = _scanner.skipValue(start, depth);
            if (_scanner.firstItem(start, depth, ']') < 0 && !state.convertsEmpty()) {
                return end;
            }
            // The end of the output serves as scratch space.
            int size = _out.size();
            Shape shape = _notes.newShape();
            boolean converts = new KeyValueArray(_in, _scanner, _out, _notes).writeObject(start, shape);
            int written = _out.size();
            _out.truncate(size);
            if (!converts) {
                return elements(start, state, depth, _hasSecretPaths, null);
            }
            byte[] object = Arrays.copyOfRange(_out.bytes(), size, written);
            replace(start, end);
            new Walk(object, 0, object.length, 0).expansion(state, depth, inPairs, shape);
            return end;
        }

        private void string(int start, int end, State state, int depth, boolean inPairs) {
            Walk object = state.parses() && _stringsAround == 0 ? objectIn(start, end, depth) : null;
            if (object == null) {
                text(start, end, state, depth, state.guardsText() || _stringsAround > 0);
                _shape = null;
                return;
            }
            replace(start, end);
            String before = JsonText.ascii(object._in, 0, object._copied);
            object.expansion(state, depth, inPairs, null);
            _shape = _shape == null ? _notes.newShape() : _shape;
            if (_shape != null) {
                _shape._text =
                        before + StoredShape.OBJECT + JsonText.ascii(object._in, object._copied, object._in.length);
            }
        }

        /** Hides what must be hidden in a string that stays one. */
        private void text(int start, int end, State state, int depth, boolean isGuarded) {
            boolean mayHaveSecret =
                    isGuarded && !state.hashes() && state.secretKeys().mayBeIn(_in, start, end);
            if (!mayHaveSecret && !state.hashes() && !_values.isOn()) {
                return;
            }
            String text = JsonText.decode(_in, start, end);
            boolean hashes = state.hashes() && !Hasher.isHash(text) && !text.equals(TextRedactor.REPLACEMENT);
            String guarded = mayHaveSecret ? lessSecrets(EmbeddedJson.bytesOf(_in, start, end), state, depth) : null;
            String hidden = hashes ? _hash.apply(text) : _values.redact(guarded == null ? text : guarded);
            if (!hidden.equals(text)) {
                replace(start, end).appendText(hidden);
            }
        }

        /**
         * A string's text without dropped and hashed values, or null if it has none. JSON loses just those, and any
         * other text its end.
         */
        private @Nullable String lessSecrets(byte[] text, State state, int depth) {
            Walk json = new Walk(text, 0, text.length, _stringsAround + 1);
            int from = JsonText.skipSpace(text, 0, text.length);
            if (_stringsAround < MAX_STRINGS_AROUND && json.isOneValue(from, depth)) {
                // The end of the output serves as scratch space.
                int size = _out.size();
                json.value(from, state, depth, false, null);
                if (json._copied == 0) {
                    return null;
                }
                json.replace(text.length, text.length);
                String hidden = new String(_out.bytes(), size, _out.size() - size, UTF_8);
                _out.truncate(size);
                return hidden;
            }
            int ending = text.length;
            while (ending > 0 && JsonText.isOneOf(text[ending - 1], "\r\n")) {
                ending--;
            }
            byte[] line = Arrays.copyOf(text, ending);
            byte[] cut = state.secretKeys().cut(line);
            if (cut == line) {
                return null;
            }
            _cutStrings++;
            return new String(cut, UTF_8) + JsonText.ascii(text, ending, text.length);
        }

        /** Whether these bytes are one object, array or string, within the depth. */
        private boolean isOneValue(int from, int depth) {
            try {
                return JsonText.isOneOf(_scanner.at(from), "{[\"")
                        && _scanner.skipSpace(_scanner.skipValue(from, depth)) == _in.length;
            } catch (BadJsonException fault) {
                return false;
            }
        }

        /** The walk over the one JSON object that a string holds, or null if it holds anything else. */
        private @Nullable Walk objectIn(int start, int end, int depth) {
            if (!JsonText.isOneOf(_in[start + 1], "{ \\")) {
                return null;
            }
            byte[] json = EmbeddedJson.bytesOf(_in, start, end);
            int from = JsonText.skipSpace(json, 0, json.length);
            Walk walk = new Walk(json, from, json.length, 0);
            try {
                boolean isObject = walk._scanner.at(from) == '{'
                        && walk._scanner.skipSpace(walk._scanner.skipValue(from, depth)) == json.length;
                return isObject ? walk : null;
            } catch (BadJsonException fault) {
                if (fault.isTooDeep()) {
                    throw fault;
                }
                return null;
            }
        }

        /** Writes the object that these bytes hold. */
        private void expansion(State state, int depth, boolean inPairs, @Nullable Shape known) {
            _heldBytes += _in.length;
            if (_heldBytes > (long) MAX_HELD_RECORDS * _maxBytes) {
                throw TooLargeException.ofRecord();
            }
            int end = members(_copied, state, depth, inPairs, known);
            replace(end, end);
            _heldBytes -= _in.length;
        }

        /** Leaves a range out, and returns the output, to which the caller appends what takes its place. */
        JsonBuffer replace(int start, int end) {
            if (_copiesOfRecord != null) {
                _copiesOfRecord.add(_out.size(), _copied, start - _copied);
            }
            _out.append(_in, _copied, start);
            _copied = end;
            if (_out.size() > _maxBytes) {
                throw TooLargeException.ofRecord();
            }
            return _out;
        }
    }
}
