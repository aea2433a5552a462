package io.pinotconform.engine.internal.record;

import io.pinotconform.engine.internal.plan.PathState;
import io.pinotconform.engine.internal.plan.Verdict;
import io.pinotconform.json.JsonText;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * The members of one record that placement looks at, as ranges of the record's bytes. A subtree that the plan has no
 * interest in is a single member.
 *
 * <p>Members are numbered in the order of the text, so those inside member m are m + 1 up to {@link #next}(m). They
 * live in one reused array, which keeps a record free of allocation. Those of a huge record go on in small pages, so
 * that the heap needs no long free stretch and nothing is copied. It belongs to one thread.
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

    /** Up to here the array doubles, and then the pages begin. */
    private static final int MANY_MEMBERS = 1 << 14;

    /** A page of 24 KB leaves little of a garbage collector's region unused. */
    private static final int PAGE_MEMBERS = 1 << 10;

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
    private final List<int[]> _pages = new ArrayList<>();
    private int _size;

    Outline(PathState[] statesById) {
        _statesById = statesById;
    }

    /** Begins the outline of a record. */
    void reset(byte[] bytes) {
        _bytes = bytes;
        _size = 0;
    }

    /** Adds a closed member. The root and the elements of an array have no key, and start where their value does. */
    int add(int start, int valueStart, int end, PathState state, int flags) {
        int member = _size++;
        int at = member * INTS;
        int[] members = _members;
        if (at >= members.length) {
            members = makeRoom(member);
            at = member < MANY_MEMBERS ? at : startInPage(member);
        }
        members[at + FLAGS] = flags;
        members[at + START] = start;
        members[at + VALUE_START] = valueStart;
        members[at + END] = end;
        members[at + NEXT] = member + 1;
        members[at + STATE] = state.id();
        return member;
    }

    /** Returns the array for a member that is past the end of the first. */
    private int[] makeRoom(int member) {
        if (member < MANY_MEMBERS) {
            _members = Arrays.copyOf(_members, 2 * _members.length);
            return _members;
        }
        if (member == MANY_MEMBERS + _pages.size() * PAGE_MEMBERS) {
            _pages.add(new int[PAGE_MEMBERS * INTS]);
        }
        return pageOf(member);
    }

    private int[] pageOf(int member) {
        return _pages.get((member - MANY_MEMBERS) / PAGE_MEMBERS);
    }

    private static int startInPage(int member) {
        return member % PAGE_MEMBERS * INTS;
    }

    /** The compiler takes the test for the array's own check of its bounds, so the usual member costs no more. */
    private int get(int member, int field) {
        int[] members = _members;
        int at = member * INTS + field;
        return at >= 0 && at < members.length ? members[at] : getFromPage(member, field);
    }

    private int getFromPage(int member, int field) {
        return pageOf(member)[startInPage(member) + field];
    }

    private void set(int member, int field, int value) {
        int[] members = _members;
        int at = member * INTS + field;
        if (at >= 0 && at < members.length) {
            members[at] = value;
        } else {
            pageOf(member)[startInPage(member) + field] = value;
        }
    }

    /** Sets a member's end anew. Unless it is {@link #OPEN}, the members added since are forgotten. */
    void finish(int member, int end, int flags) {
        if ((flags & OPEN) == 0) {
            _size = member + 1;
        }
        set(member, FLAGS, flags);
        set(member, END, end);
        set(member, NEXT, _size);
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
        return get(member, START);
    }

    /** The position after the key's closing quote. */
    int keyEnd(int member) {
        int p = get(member, VALUE_START) - 1;
        while (_bytes[p - 1] != '"') {
            p--;
        }
        return p;
    }

    String key(int member) {
        return JsonText.decode(_bytes, get(member, START), keyEnd(member), flags(member) >> KEY_FLAGS_SHIFT);
    }

    int valueStart(int member) {
        return get(member, VALUE_START);
    }

    int end(int member) {
        return get(member, END);
    }

    Members membersOf(int container) {
        return new Members(this, container);
    }

    /** The first member that is not inside this one. */
    int next(int member) {
        return get(member, NEXT);
    }

    PathState state(int member) {
        return _statesById[get(member, STATE)];
    }

    int flags(int member) {
        return get(member, FLAGS) & FLAG_BITS;
    }

    void addFlags(int member, int flags) {
        set(member, FLAGS, get(member, FLAGS) | flags);
    }

    boolean valueHas(int member, int flag) {
        return (flags(member) & flag) != 0;
    }

    boolean keyHas(int member, int flag) {
        return (flags(member) & flag << KEY_FLAGS_SHIFT) != 0;
    }

    /** The value's first byte, which tells its kind. */
    byte kind(int member) {
        return _bytes[get(member, VALUE_START)];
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
        return VERDICTS[get(member, FLAGS) >>> VERDICT_SHIFT];
    }

    // The ordinal never leaves this class.
    @SuppressWarnings("EnumOrdinal")
    void decide(int member, Verdict verdict) {
        set(member, FLAGS, flags(member) | verdict.ordinal() << VERDICT_SHIFT);
    }

    boolean isGone(int member) {
        return verdict(member).is(Verdict.GONE);
    }
}
