package io.pinotconform.engine.internal.reshape;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.pinotconform.config.internal.BlockOptions;
import io.pinotconform.config.internal.KeyPattern;
import io.pinotconform.json.ByteWords;
import io.pinotconform.json.JsonText;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Follows keys through the patterns of the reshaping options. It makes its states as records need them, so it belongs
 * to one thread.
 */
final class PathMatcher {
    /** States past this many are worked out each time, which bounds the memory. */
    private static final int MAX_KEPT_STATES = 20_000;

    /** Those to parse, to convert, to parse once more with what is below them, to hash and to drop, in this order. */
    private final List<KeyPattern> _patterns = new ArrayList<>();

    private final int _firstToConvert;
    private final int _firstCovering;
    private final int _firstToHash;
    private final int _firstToDrop;
    private final Map<List<Long>, State> _kept = new HashMap<>();

    PathMatcher(BlockOptions config) {
        _patterns.addAll(config.reshape().fieldPathsToParse());
        _firstToConvert = _patterns.size();
        _patterns.addAll(config.reshape().keyValueArrays());
        _firstCovering = _patterns.size();
        _patterns.addAll(config.reshape().fieldPathsToParse());
        _firstToHash = _patterns.size();
        _patterns.addAll(config.reshape().fieldPathsToHash());
        _firstToDrop = _patterns.size();
        _patterns.addAll(config.fieldPathsToDrop());
    }

    State root() {
        return stateOf(i -> _patterns.get(i).start());
    }

    private State stateOf(IntToLongFunction progressOfPattern) {
        List<Long> progress = IntStream.range(0, _patterns.size())
                .mapToLong(progressOfPattern)
                .boxed()
                .collect(Collectors.toList());
        State kept = _kept.get(progress);
        if (kept != null) {
            return kept;
        }
        State state = new State(progress, _kept.size() < MAX_KEPT_STATES);
        if (state._isKept) {
            _kept.put(progress, state);
        }
        return state;
    }

    /** How far one path has matched each pattern. */
    final class State {
        private final List<Long> _progress;
        private final boolean _isKept;
        private final byte[][] _keys;

        /** One for each of the keys, and the last for any other. */
        private final @Nullable State[] _next;

        private boolean _parses;
        private boolean _converts;
        private boolean _convertsEmpty;
        private boolean _hashes;
        private boolean _drops;
        private boolean _reshapes;
        private boolean _isParsed;
        private boolean _mayConvert;
        private boolean _hasSecretsBelow;
        private @Nullable SecretKeys _secretKeys;

        private State(List<Long> progress, boolean isKept) {
            _progress = progress;
            _isKept = isKept;
            Set<String> keys = new HashSet<>();
            for (int i = 0; i < progress.size(); i++) {
                KeyPattern pattern = _patterns.get(i);
                keys.addAll(pattern.nextKeys(progress.get(i)));
                boolean isAlive = progress.get(i) != 0;
                _reshapes |= isAlive && (i < _firstCovering || (i >= _firstToHash && i < _firstToDrop));
                _mayConvert |= isAlive && i >= _firstToConvert && i < _firstCovering;
                _hasSecretsBelow |= isAlive && i >= _firstToHash;
                if (pattern.isMatch(progress.get(i))) {
                    noteMatch(i);
                }
            }
            _reshapes |= guardsText();
            _keys = keys.stream().map(key -> key.getBytes(UTF_8)).toArray(byte[][]::new);
            _next = new State[_keys.length + 1];
        }

        private void noteMatch(int pattern) {
            if (pattern < _firstToConvert) {
                _parses = true;
            } else if (pattern < _firstCovering) {
                _converts = true;
                _convertsEmpty |= !_patterns.get(pattern).endsInWildcard();
            } else if (pattern < _firstToHash) {
                _isParsed = true;
            } else if (pattern < _firstToDrop) {
                _hashes = true;
            } else {
                _drops = true;
            }
        }

        /** The state after a checked JSON string, with its quotes. Each dot in it separates two keys. */
        State follow(byte[] in, int from, int to) {
            if (ByteWords.indexOf(in, from, to, '\\') == to) {
                return followPath(in, from + 1, to - 1);
            }
            byte[] path = JsonText.unescape(in, from, to);
            return followPath(path, 0, path.length);
        }

        private State followPath(byte[] path, int from, int to) {
            State state = this;
            for (int start = from; start <= to; ) {
                int end = ByteWords.indexOf(path, start, to, '.');
                state = state.followKey(path, start, end);
                start = end + 1;
            }
            return state;
        }

        private State followKey(byte[] in, int from, int to) {
            int slot = 0;
            while (slot < _keys.length
                    && !(_keys[slot].length == to - from && Arrays.equals(_keys[slot], 0, to - from, in, from, to))) {
                slot++;
            }
            State next = _next[slot];
            if (next == null) {
                next = step(slot == _keys.length ? null : new String(_keys[slot], UTF_8));
                _next[slot] = next._isKept ? next : null;
            }
            return next;
        }

        private State step(@Nullable String key) {
            return stateOf(i -> i < _firstCovering
                    ? _patterns.get(i).stepExactly(_progress.get(i), key)
                    : _patterns.get(i).step(_progress.get(i), key));
        }

        /** For a value that counts as being at both paths. */
        State or(State other) {
            return stateOf(i -> _progress.get(i) | other._progress.get(i));
        }

        boolean parses() {
            return _parses;
        }

        boolean converts() {
            return _converts;
        }

        /** Whether a pattern names this very key, so that an empty array is known to be one of pairs. */
        boolean convertsEmpty() {
            return _convertsEmpty;
        }

        boolean hashes() {
            return _hashes;
        }

        boolean drops() {
            return _drops;
        }

        /**
         * Whether a string here may hold secrets: it is at or below a path to parse, and a pattern goes on below it.
         */
        boolean guardsText() {
            return _isParsed && _hasSecretsBelow && !_drops;
        }

        /** The keys under which a text at this path may have a dropped or hashed value. */
        SecretKeys secretKeys() {
            if (_secretKeys == null) {
                Set<String> keys = new HashSet<>();
                for (int i = _firstToHash; i < _patterns.size(); i++) {
                    _patterns
                            .get(i)
                            .lastKeys(_progress.get(i))
                            .forEach(key -> keys.add(key == null ? SecretKeys.ANY : key));
                }
                if (_mayConvert && !keys.isEmpty()) {
                    // A pair's value may stand before its key.
                    keys.addAll(KeyValueArray.VALUE_NAMES);
                }
                _secretKeys = new SecretKeys(keys);
            }
            return _secretKeys;
        }

        /** Whether this path or a longer one may be parsed, converted or hashed, or have a string to guard. */
        boolean reshapes() {
            return _reshapes;
        }
    }
}
