package io.pinotconform.engine;

import java.util.Arrays;

/**
 * The members of one record that placement looks at, as ranges of the record's bytes. A subtree that the plan has no
 * interest in is a single member.
 *
 * <p>Members are numbered in the order of the text, so those inside member m are m + 1 up to {@link #next}(m). They
 * live in reused arrays, which keeps a record free of allocation. It belongs to one thread.
 */
final class Outline {
    static final int ROOT = 0;
    static final int NONE = -1;

    /** The flags below this one are the scanner's, for the member's value. */
    static final int KEY_FLAGS_SHIFT = 5;

    /** The members or the containers inside it are listed. */
    static final int OPEN = 1 << (2 * KEY_FLAGS_SHIFT);

    private static final int INITIAL_MEMBERS = 64;

    /** Arrays that one large record grew past this are let go. */
    private static final int MAX_KEPT_MEMBERS = 1 << 14;

    private static final Verdict[] VERDICTS = Verdict.values();

    private final PathState[] _statesById;
    private byte[] _bytes = {};
    private int _size;
    private int[] _starts = {};
    private int[] _valueStarts = {};
    private int[] _ends = {};
    private int[] _nexts = {};
    private int[] _states = {};
    private short[] _flags = {};
    private byte[] _verdicts = {};

    Outline(PathState[] statesById) {
        _statesById = statesById;
        resize(INITIAL_MEMBERS);
    }

    void reset(byte[] bytes) {
        _bytes = bytes;
        _size = 0;
        if (_starts.length > MAX_KEPT_MEMBERS) {
            resize(INITIAL_MEMBERS);
        }
    }

    /** Begins a member. The root and the elements of an array have no key, and start where their value does. */
    int begin(int start, int valueStart, PathState state) {
        int member = _size++;
        if (member == _starts.length) {
            resize(member + (member >> 1));
        }
        _starts[member] = start;
        _valueStarts[member] = valueStart;
        _states[member] = state.id();
        _verdicts[member] = 0;
        return member;
    }

    /** Ends a member. Unless it is {@link #OPEN}, the members begun inside it are forgotten. */
    void finish(int member, int end, int flags) {
        if ((flags & OPEN) == 0) {
            _size = member + 1;
        }
        _ends[member] = end;
        _nexts[member] = _size;
        _flags[member] = (short) flags;
    }

    /** Takes back the member that was finished last. */
    void forget(int member) {
        _size = member;
    }

    private void resize(int members) {
        _starts = Arrays.copyOf(_starts, members);
        _valueStarts = Arrays.copyOf(_valueStarts, members);
        _ends = Arrays.copyOf(_ends, members);
        _nexts = Arrays.copyOf(_nexts, members);
        _states = Arrays.copyOf(_states, members);
        _flags = Arrays.copyOf(_flags, members);
        _verdicts = Arrays.copyOf(_verdicts, members);
    }

    byte[] bytes() {
        return _bytes;
    }

    /** The position of the key's opening quote. */
    int start(int member) {
        return _starts[member];
    }

    /** The position after the key's closing quote. */
    int keyEnd(int member) {
        int p = _valueStarts[member] - 1;
        while (_bytes[p - 1] != '"') {
            p--;
        }
        return p;
    }

    String key(int member) {
        return JsonText.decode(_bytes, _starts[member], keyEnd(member), flags(member) >> KEY_FLAGS_SHIFT);
    }

    int valueStart(int member) {
        return _valueStarts[member];
    }

    int end(int member) {
        return _ends[member];
    }

    /** The first member that is not inside this one. */
    int next(int member) {
        return _nexts[member];
    }

    PathState state(int member) {
        return _statesById[_states[member]];
    }

    int flags(int member) {
        return _flags[member];
    }

    void addFlags(int member, int flags) {
        _flags[member] = (short) (_flags[member] | flags);
    }

    boolean valueHas(int member, int flag) {
        return (_flags[member] & flag) != 0;
    }

    boolean keyHas(int member, int flag) {
        return (_flags[member] & flag << KEY_FLAGS_SHIFT) != 0;
    }

    /** The value's first byte, which tells its kind. */
    byte kind(int member) {
        return _bytes[_valueStarts[member]];
    }

    boolean isOpen(int member) {
        return valueHas(member, OPEN);
    }

    /** An empty object is never open. */
    boolean isOpenObject(int member) {
        return isOpen(member) && kind(member) == '{';
    }

    boolean isNonEmptyObject(int member) {
        if (kind(member) != '{') {
            return false;
        }
        int p = _valueStarts[member] + 1;
        while (JsonText.isSpace(_bytes[p])) {
            p++;
        }
        return _bytes[p] != '}';
    }

    Verdict verdict(int member) {
        return VERDICTS[_verdicts[member]];
    }

    // The ordinal never leaves this class.
    @SuppressWarnings("EnumOrdinal")
    void decide(int member, Verdict verdict) {
        _verdicts[member] = (byte) verdict.ordinal();
    }

    boolean isGone(int member) {
        return verdict(member).is(Verdict.GONE);
    }
}
