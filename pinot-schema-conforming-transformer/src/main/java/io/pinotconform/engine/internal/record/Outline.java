package io.pinotconform.engine.internal.record;

import io.pinotconform.engine.internal.json.JsonText;
import io.pinotconform.engine.internal.plan.PathState;
import io.pinotconform.engine.internal.plan.Verdict;
import java.util.Arrays;

/**
 * The members of one record that placement looks at, as ranges of the record's bytes. A subtree that the plan has no
 * interest in is a single member.
 *
 * <p>Members are numbered in the order of the text, so those inside member m are m + 1 up to {@link #next}(m). They
 * live in one reused array, which keeps a record free of allocation. It belongs to one thread.
 */
final class Outline {
    static final int ROOT = 0;
    static final int NONE = -1;

    /** The flags below this one are the scanner's, for the member's value. */
    static final int KEY_FLAGS_SHIFT = 5;

    /** The members or the containers inside it are listed. */
    static final int OPEN = 1 << (2 * KEY_FLAGS_SHIFT);

    /** It stands for several neighbours that the plan knows nothing of. Its key and its kind are the first one's. */
    static final int RUN = OPEN << 1;

    /** An object that its column holds, and whose keys from the root the extras must keep, around an empty object. */
    static final int RESPELT = RUN << 1;

    private static final int INITIAL_MEMBERS = 64;

    /** Up to here the array doubles. */
    private static final int MANY_MEMBERS = 1 << 14;

    private static final Verdict[] VERDICTS = Verdict.values();

    // A member's ints lie side by side.
    private static final int START = 0;
    private static final int VALUE_START = 1;
    private static final int END = 2;
    private static final int NEXT = 3;
    private static final int STATE = 4;
    private static final int FLAGS = 5;
    private static final int INTS = 6;

    /** The verdict shares an int with the flags. */
    private static final int VERDICT_SHIFT = 16;

    private static final int FLAG_BITS = (1 << VERDICT_SHIFT) - 1;

    private final PathState[] _statesById;
    private byte[] _bytes = {};
    private int[] _members = new int[INITIAL_MEMBERS * INTS];
    private int _size;
    private int _limit;

    Outline(PathState[] statesById) {
        _statesById = statesById;
    }

    /** Begins the outline of a record that ends by {@code limit}. */
    void reset(byte[] bytes, int limit) {
        _bytes = bytes;
        _limit = limit;
        _size = 0;
    }

    /** Adds a closed member. The root and the elements of an array have no key, and start where their value does. */
    int add(int start, int valueStart, int end, PathState state, int flags) {
        int member = _size++;
        int at = member * INTS;
        if (at == _members.length) {
            grow(member, start);
        }
        int[] members = _members;
        members[at + FLAGS] = flags;
        members[at + START] = start;
        members[at + VALUE_START] = valueStart;
        members[at + END] = end;
        members[at + NEXT] = member + 1;
        members[at + STATE] = state.id();
        return member;
    }

    /** A huge outline grows at once to its likely size, because each step needs the old array and the new. */
    private void grow(int members, int position) {
        int recordStart = start(ROOT);
        long likely = members < MANY_MEMBERS
                ? 2L * members
                : (long) members * (_limit - recordStart) / (position - recordStart) + members / 8;
        _members = Arrays.copyOf(_members, Math.toIntExact(likely * INTS));
    }

    /** Sets a member's end anew. Unless it is {@link #OPEN}, the members added since are forgotten. */
    void finish(int member, int end, int flags) {
        if ((flags & OPEN) == 0) {
            _size = member + 1;
        }
        int at = member * INTS;
        _members[at + FLAGS] = flags;
        _members[at + END] = end;
        _members[at + NEXT] = _size;
    }

    /** Takes back the member that was finished last. */
    void forget(int member) {
        _size = member;
    }

    /** The number that the next member will have. */
    int size() {
        return _size;
    }

    byte[] bytes() {
        return _bytes;
    }

    /** The position of the key's opening quote. */
    int start(int member) {
        return _members[member * INTS + START];
    }

    /** The position after the key's closing quote. */
    int keyEnd(int member) {
        int p = _members[member * INTS + VALUE_START] - 1;
        while (_bytes[p - 1] != '"') {
            p--;
        }
        return p;
    }

    String key(int member) {
        return JsonText.decode(
                _bytes, _members[member * INTS + START], keyEnd(member), flags(member) >> KEY_FLAGS_SHIFT);
    }

    int valueStart(int member) {
        return _members[member * INTS + VALUE_START];
    }

    int end(int member) {
        return _members[member * INTS + END];
    }

    Members membersOf(int container) {
        return new Members(this, container);
    }

    /** The first member that is not inside this one. */
    int next(int member) {
        return _members[member * INTS + NEXT];
    }

    PathState state(int member) {
        return _statesById[_members[member * INTS + STATE]];
    }

    int flags(int member) {
        return _members[member * INTS + FLAGS] & FLAG_BITS;
    }

    void addFlags(int member, int flags) {
        _members[member * INTS + FLAGS] |= flags;
    }

    boolean valueHas(int member, int flag) {
        return (flags(member) & flag) != 0;
    }

    boolean keyHas(int member, int flag) {
        return (flags(member) & flag << KEY_FLAGS_SHIFT) != 0;
    }

    /** The value's first byte, which tells its kind. */
    byte kind(int member) {
        return _bytes[_members[member * INTS + VALUE_START]];
    }

    boolean isOpen(int member) {
        return valueHas(member, OPEN);
    }

    /** An empty object is never open. */
    boolean isOpenObject(int member) {
        return isOpen(member) && kind(member) == '{';
    }

    boolean isNonEmptyObject(int member) {
        return kind(member) == '{' && _bytes[JsonText.skipSpace(_bytes, valueStart(member) + 1, end(member))] != '}';
    }

    Verdict verdict(int member) {
        return VERDICTS[_members[member * INTS + FLAGS] >>> VERDICT_SHIFT];
    }

    // The ordinal never leaves this class.
    @SuppressWarnings("EnumOrdinal")
    void decide(int member, Verdict verdict) {
        _members[member * INTS + FLAGS] = flags(member) | verdict.ordinal() << VERDICT_SHIFT;
    }

    boolean isGone(int member) {
        return verdict(member).is(Verdict.GONE);
    }
}
