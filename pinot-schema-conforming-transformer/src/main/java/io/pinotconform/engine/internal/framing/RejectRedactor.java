package io.pinotconform.engine.internal.framing;

import io.pinotconform.engine.internal.plan.PathState;
import io.pinotconform.engine.internal.reshape.SecretKeys;
import io.pinotconform.json.BadJsonException;
import io.pinotconform.json.JsonBuffer;
import io.pinotconform.json.JsonScanner;
import io.pinotconform.json.JsonText;
import java.util.Arrays;

/**
 * Takes dropped paths out of a reject's text. The engine's own pass cannot, because a reject may be nested too deeply
 * for it, be cut at the size limit, or be no object. So this walks the tokens with a stack of its own.
 */
final class RejectRedactor {
    /** Text below this depth is left out unseen, which bounds the stack. */
    private static final int MAX_LEVELS = 1 << 20;

    private final byte[] _in;
    private final PathState _root;
    private final JsonScanner _scanner = new JsonScanner(Integer.MAX_VALUE);
    private final JsonBuffer _out = new JsonBuffer();
    private PathState[] _states = new PathState[16];
    private boolean[] _inObject = new boolean[16];
    private int _level;
    private boolean _droppedAny;

    private RejectRedactor(byte[] in, PathState root) {
        _in = in;
        _root = root;
        _scanner.reset(in, in.length);
    }

    /** The text itself if it has nothing to drop. One that is not {@code whole} may end anywhere. */
    static byte[] lessDropped(byte[] text, boolean whole, PathState root, SecretKeys keys) {
        if (!root.opensAnyValue()) {
            return text;
        }
        RejectRedactor redactor = new RejectRedactor(text, root);
        try {
            if (redactor.copyValues() && !redactor._droppedAny) {
                return text;
            }
        } catch (BadJsonException fault) {
            if (whole || !fault.isCutOff()) {
                return keys.cut(text);
            }
            if (!redactor._droppedAny) {
                return text;
            }
        }
        return Arrays.copyOf(redactor._out.bytes(), redactor._out.size());
    }

    /** False if it gave up at {@link #MAX_LEVELS}. */
    private boolean copyValues() {
        int p = _scanner.skipSpace(JsonText.startsWithByteOrderMark(_in, 0, _in.length) ? 3 : 0);
        while (p < _in.length || _level > 0) {
            if (_level == MAX_LEVELS) {
                return false;
            }
            p = copyItem(p);
        }
        return true;
    }

    /** Copies a scalar or opens a container, with its key if it has one, and returns the position of the next item. */
    private int copyItem(int start) {
        int p = start;
        PathState state = _level == 0 ? _root : _states[_level - 1];
        if (_level > 0 && _inObject[_level - 1]) {
            int keyEnd = _scanner.skipKey(p);
            byte[] key = JsonText.unescape(_in, p, keyEnd);
            state = state.follow(key, 0, key.length);
            _droppedAny |= state.isDropped();
            p = _scanner.skipColon(keyEnd);
        }
        byte kind = _scanner.at(p);
        boolean opens = kind == '{' || kind == '[';
        int end = opens ? _scanner.enter(p, 0) : _scanner.skipValue(p, 0);
        if (!state.isDropped()) {
            _out.appendCompact(_in, start, end, false);
        }
        if (!opens) {
            return afterValue(end, state);
        }
        push(state, kind == '{');
        return _scanner.at(end) == closing() ? afterValue(end + 1, pop()) : end;
    }

    private int afterValue(int end, PathState stateOfValue) {
        PathState state = stateOfValue;
        int p = end;
        while (_level > 0) {
            if (!state.isDropped()) {
                _out.append(',');
            }
            p = _scanner.nextItem(p, closing());
            if (p >= 0) {
                return p;
            }
            p = ~p;
            state = pop();
        }
        int next = _scanner.skipSpace(p);
        if (next < _in.length) {
            _out.append('\n');
        }
        return next;
    }

    private void push(PathState state, boolean isObject) {
        if (_level == _states.length) {
            _states = Arrays.copyOf(_states, _level * 2);
            _inObject = Arrays.copyOf(_inObject, _level * 2);
        }
        _states[_level] = state;
        _inObject[_level++] = isObject;
    }

    private PathState pop() {
        if (!_states[_level - 1].isDropped()) {
            _out.close(closing());
        }
        return _states[--_level];
    }

    private char closing() {
        return _inObject[_level - 1] ? '}' : ']';
    }
}
