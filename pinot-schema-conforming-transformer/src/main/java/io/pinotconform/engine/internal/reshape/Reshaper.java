package io.pinotconform.engine.internal.reshape;

import io.pinotconform.config.ConfigException;
import io.pinotconform.config.ConformConfig;
import io.pinotconform.config.ReshapeOptions;
import io.pinotconform.engine.internal.json.BadJsonException;
import io.pinotconform.engine.internal.json.JsonBuffer;
import io.pinotconform.engine.internal.json.JsonScanner;
import io.pinotconform.engine.internal.json.JsonText;
import io.pinotconform.engine.internal.reshape.PathMatcher.State;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Set;
import java.util.function.BiConsumer;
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

    private final State _root;
    private UnaryOperator<String> _hash;
    private final TextRedactor _values;

    /** Only the named patterns: a regular expression could rename the keys that columns and patterns look for. */
    private final TextRedactor _keys;

    private final boolean _hasSecretPaths;
    private final int _maxBytes;
    private final JsonBuffer _out = new JsonBuffer();
    private Copies _copies = new Copies();
    private int _maxDepth;
    private long _heldBytes;
    private boolean _renamedKeys;

    private Reshaper(ConformConfig config, UnaryOperator<String> hash, int maxBytes) {
        Set<String> patterns = config.reshape().patternsToRedact();
        _root = new PathMatcher(config).root();
        _hash = hash;
        _values = new TextRedactor(patterns);
        _keys = new TextRedactor(
                patterns.stream().filter(ReshapeOptions.PATTERN_NAMES::contains).collect(Collectors.toList()));
        _hasSecretPaths = !config.secretPaths().isEmpty();
        _maxBytes = maxBytes;
    }

    /** Throws a {@link ConfigException} if the config hashes and there is no key. */
    public static Reshaper withKey(ConformConfig config, int maxBytes) {
        return config.reshape().fieldPathsToHash().isEmpty()
                ? withoutKey(config, maxBytes)
                : new Reshaper(config, new Hasher(config.reshape())::hash, maxBytes);
    }

    /** It redacts the values that it would hash. */
    public static Reshaper withoutKey(ConformConfig config, int maxBytes) {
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
        _copies = new Copies();
        Walk walk = new Walk(in, from, to);
        walk._copiesOfRecord = _copies;
        for (int p = JsonText.skipSpace(in, from, to); p < to; ) {
            // An array here holds records, not pairs.
            int end = in[p] == '[' ? walk.elements(p, _root, 0, false) : walk.value(p, _root, 0, false);
            p = JsonText.skipSpace(in, end, to);
        }
        if (walk._copied == from) {
            return null;
        }
        walk.replace(to, to);
        return _out;
    }

    /** From now on the listener gets each text that is hashed, and its hash. */
    public void onHash(BiConsumer<String, String> listener) {
        UnaryOperator<String> unheard = _hash;
        _hash = text -> {
            String hash = unheard.apply(text);
            listener.accept(text, hash);
            return hash;
        };
    }

    /** Where a byte of the last output stood in the input, or -1 if it was not copied from there. */
    public int originOf(int position) {
        return _copies.originOf(position);
    }

    /** Whether the last call redacted a key. */
    public boolean renamedKeys() {
        return _renamedKeys;
    }

    /** The walk over one array of bytes. Each method takes the start of a value and returns its end. */
    private final class Walk {
        private final byte[] _in;
        private final JsonScanner _scanner = new JsonScanner(_maxDepth);

        /** What stands before this position is in the output. */
        private int _copied;

        /** Null in an expansion. */
        private @Nullable Copies _copiesOfRecord;

        Walk(byte[] in, int from, int to) {
            _in = in;
            _copied = from;
            _scanner.reset(in, to);
        }

        /**
         * {@code inPairs} holds inside a key-value array that stays, where a secret must still be found by its pair's
         * key.
         */
        int value(int start, State state, int depth, boolean inPairs) {
            if (inPairs && state.drops()) {
                // The engine would not find this path.
                int end = _scanner.skipValue(start, depth);
                replace(start, end).appendJson("null");
                return end;
            }
            if (!state.reshapes() && !_values.isOn() && !inPairs) {
                return _scanner.skipValue(start, depth);
            }
            byte first = _scanner.at(start);
            if (first == '{') {
                return members(start, state, depth, inPairs);
            }
            if (first == '[') {
                return state.converts() ? pairs(start, state, depth, inPairs) : elements(start, state, depth, inPairs);
            }
            int end = _scanner.skipScalar(start, first);
            if (first == '"') {
                string(start, end, state, depth, inPairs);
            } else if (first != 'n' && state.hashes()) {
                replace(start, end).appendText(_hash.apply(Hasher.textOf(JsonText.ascii(_in, start, end))));
            }
            return end;
        }

        private int members(int start, State state, int depth, boolean inPairs) {
            State ofValue = inPairs ? stateOfPair(start, state, depth) : null;
            RedactedKeys redactedKeys = null;
            int p = firstItem(start, depth, '}');
            while (p >= 0) {
                int keyEnd = _scanner.skipKey(p);
                State next = state.follow(_in, p, keyEnd);
                String key = inPairs || _keys.isOn() ? JsonText.decode(_in, p, keyEnd) : "";
                if (ofValue != null && KeyValueArray.VALUE_NAMES.contains(key)) {
                    next = next.or(ofValue);
                } else if (inPairs && KeyValueArray.WRAPPERS.contains(key)) {
                    next = next.or(state);
                }
                String redacted = _keys.isOn() && !next.drops() ? _keys.redact(key) : key;
                if (!redacted.equals(key)) {
                    redactedKeys = redactedKeys == null ? new RedactedKeys(keysOf(start, depth)) : redactedKeys;
                    int written = replace(p, keyEnd).size();
                    _out.appendText(redactedKeys.distinct(key, redacted));
                    next = next.or(state.follow(_out.bytes(), written, _out.size()));
                    _renamedKeys = true;
                }
                p = _scanner.nextItem(value(_scanner.skipColon(keyEnd), next, depth + 1, inPairs), '}');
            }
            return ~p;
        }

        /**
         * The state that the object's {@code value} would have under its {@code key}, or null if it has no such key.
         */
        private @Nullable State stateOfPair(int object, State state, int depth) {
            State found = null;
            for (int p = firstItem(object, depth, '}'); p >= 0; ) {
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
            for (int p = firstItem(object, depth, '}'); p >= 0; ) {
                int keyEnd = _scanner.skipKey(p);
                keys.add(JsonText.decode(_in, p, keyEnd));
                p = _scanner.nextItem(_scanner.skipValue(_scanner.skipColon(keyEnd), depth + 1), '}');
            }
            return keys;
        }

        int elements(int start, State state, int depth, boolean inPairs) {
            int p = firstItem(start, depth, ']');
            while (p >= 0) {
                p = _scanner.nextItem(value(p, state, depth + 1, inPairs), ']');
            }
            return ~p;
        }

        private int pairs(int start, State state, int depth, boolean inPairs) {
            int end = _scanner.skipValue(start, depth);
            if (firstItem(start, depth, ']') < 0 && !state.convertsEmpty()) {
                return end;
            }
            // The end of the output serves as scratch space.
            int size = _out.size();
            boolean converts = new KeyValueArray(_in, _scanner, _out).writeObject(start) != KeyValueArray.OTHER_FORM;
            int written = _out.size();
            _out.truncate(size);
            if (!converts) {
                return elements(start, state, depth, _hasSecretPaths);
            }
            byte[] object = Arrays.copyOfRange(_out.bytes(), size, written);
            replace(start, end);
            new Walk(object, 0, object.length).expansion(state, depth, inPairs);
            return end;
        }

        private void string(int start, int end, State state, int depth, boolean inPairs) {
            Walk object = state.parses() ? objectIn(start, end, depth) : null;
            if (object != null) {
                replace(start, end);
                object.expansion(state, depth, inPairs);
            } else if (state.hashes() || _values.isOn()) {
                String text = JsonText.decode(_in, start, end);
                boolean hashes = state.hashes() && !Hasher.isHash(text) && !text.equals(TextRedactor.REPLACEMENT);
                String hidden = hashes ? _hash.apply(text) : _values.redact(text);
                if (!hidden.equals(text)) {
                    replace(start, end).appendText(hidden);
                }
            }
        }

        /** The walk over the one JSON object that a string holds, or null if it holds anything else. */
        private @Nullable Walk objectIn(int start, int end, int depth) {
            if (!JsonText.isOneOf(_in[start + 1], "{ \\")) {
                return null;
            }
            byte[] json = EmbeddedJson.bytesOf(_in, start, end);
            int from = JsonText.skipSpace(json, 0, json.length);
            Walk walk = new Walk(json, from, json.length);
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
        private void expansion(State state, int depth, boolean inPairs) {
            _heldBytes += _in.length;
            if (_heldBytes > (long) MAX_HELD_RECORDS * _maxBytes) {
                throw new TooLargeException();
            }
            int end = members(_copied, state, depth, inPairs);
            replace(end, end);
            _heldBytes -= _in.length;
        }

        private int firstItem(int container, int depth, char closing) {
            int p = _scanner.enter(container, depth);
            return _scanner.at(p) == closing ? ~(p + 1) : p;
        }

        /** Leaves a range out, and returns the output, to which the caller appends what takes its place. */
        JsonBuffer replace(int start, int end) {
            if (_copiesOfRecord != null) {
                _copiesOfRecord.add(_out.size(), _copied, start - _copied);
            }
            _out.append(_in, _copied, start);
            _copied = end;
            if (_out.size() > _maxBytes) {
                throw new TooLargeException();
            }
            return _out;
        }
    }
}
