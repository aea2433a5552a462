package io.pinotconform.engine;

import java.util.Arrays;

/**
 * The one pass over a record's bytes. It follows the plan's paths and lists the members that they lead to; the scanner
 * checks and skips the rest. A skipped object in which the scanner noticed something is read a second time.
 *
 * <p>It belongs to one thread.
 */
final class OutlineReader {
    private static final int NOTABLE = JsonScanner.WATCHED | JsonScanner.HAZARD;

    /** What a container takes over from its items. A hazard waits until it is known which items are dropped. */
    private static final int INHERITED = JsonScanner.ESCAPED | JsonScanner.NON_ASCII | JsonScanner.SPACED;

    /** How closely the objects in a value are looked at. */
    private enum Look {
        /** The value moves as a whole, as an array does, so only dropping matters inside it. */
        FOR_DROPS,
        /** Those that the plan has a use for. */
        AS_PLANNED,
        /** All, but only those that hold something notable stay listed. */
        FOR_NOTABLE,
        /** All. */
        AT_ALL
    }

    private final JsonScanner _scanner;
    private final Outline _outline;
    private final PathState _root;

    /** For each state of the schema tree, the number of the last record that had a key ending there. */
    private final int[] _lastSeen;

    private int _record;
    private int _notableMembers;
    private boolean _repeatsPath;

    OutlineReader(JsonScanner scanner, Outline outline, PathState[] states) {
        _scanner = scanner;
        _outline = outline;
        _root = states[0];
        _lastSeen = new int[states.length];
    }

    /** Outlines the record at {@code start}, and returns its end. With {@code allMembers}, only arrays stay closed. */
    int read(byte[] in, int start, int limit, boolean allMembers) {
        _scanner.reset(in, limit);
        _outline.reset(in);
        _notableMembers = 0;
        _repeatsPath = false;
        if (++_record == 0) {
            Arrays.fill(_lastSeen, 0);
            _record = 1;
        }
        if (_scanner.at(start) != '{') {
            _scanner.skipValue(start, 0);
            throw new Fault(RejectReason.NOT_AN_OBJECT, start, "The record is not a JSON object", "Write it as {...}.");
        }
        return readObject(_outline.begin(start, start, _root), 0, 0, allMembers ? Look.AT_ALL : Look.AS_PLANNED);
    }

    /** Whether the record has nothing dropped or moved, and no path of the schema tree twice. */
    boolean isPlain() {
        return _notableMembers == 0 && !_repeatsPath;
    }

    private int readObject(int object, int keyFlags, int depth, Look look) {
        PathState state = _outline.state(object);
        int notableBefore = _notableMembers;
        int flags = 0;
        int p = _scanner.enter(_outline.valueStart(object), depth);
        if (_scanner.at(p) == '}') {
            _outline.finish(object, p + 1, keyFlags | _scanner.takeFlags());
            return p + 1;
        }
        int member = object + 1;
        do {
            p = _scanner.nextItem(readMember(p, state, depth + 1, look), '}');
            flags |= _outline.flags(member);
            member = _outline.next(member);
        } while (p >= 0);
        flags = (flags | flags >> Outline.KEY_FLAGS_SHIFT | _scanner.takeFlags()) & INHERITED;
        boolean listed = _notableMembers != notableBefore
                || look == Look.AT_ALL
                || (look != Look.FOR_DROPS && state.node() != null);
        _outline.finish(object, ~p, keyFlags | flags | (listed ? Outline.OPEN : 0));
        return ~p;
    }

    private int readMember(int start, PathState parent, int depth, Look look) {
        int keyEnd = _scanner.skipKey(start);
        int valueStart = _scanner.skipColon(keyEnd);
        int keyFlags = _scanner.takeFlags();
        PathState state = (keyFlags & JsonScanner.ESCAPED) == 0
                ? parent.follow(_outline.bytes(), start + 1, keyEnd - 1)
                : followEscaped(parent, start, keyEnd);
        if (state.node() != null && look != Look.FOR_DROPS) {
            _repeatsPath |= _lastSeen[state.id()] == _record;
            _lastSeen[state.id()] = _record;
        }
        boolean movesWhole = state.isDropped() || (keyFlags & NOTABLE) != 0;
        if (movesWhole) {
            _notableMembers++;
        }
        int member = _outline.begin(start, valueStart, state);
        return readValue(member, state, keyFlags << Outline.KEY_FLAGS_SHIFT, depth, movesWhole ? Look.FOR_DROPS : look);
    }

    private PathState followEscaped(PathState parent, int start, int keyEnd) {
        byte[] key = JsonText.unescape(_outline.bytes(), start, keyEnd);
        return parent.follow(key, 0, key.length);
    }

    private int readValue(int member, PathState state, int keyFlags, int depth, Look look) {
        int start = _outline.valueStart(member);
        byte kind = _scanner.at(start);
        if (kind == '{' && (look == Look.FOR_DROPS ? state.dropsBelow() : look != Look.AS_PLANNED || state.opens())) {
            return readObject(member, keyFlags, depth, look);
        }
        if (kind == '[' && state.dropsBelow()) {
            return readArray(member, keyFlags, depth);
        }
        int end = _scanner.skipValue(start, depth);
        int flags = _scanner.takeFlags();
        if ((flags & NOTABLE) != 0) {
            if (kind == '{' && look != Look.FOR_DROPS) {
                return readObject(member, keyFlags, depth, Look.FOR_NOTABLE);
            }
            _notableMembers += (flags & JsonScanner.HAZARD) == 0 ? 0 : 1;
        }
        _outline.finish(member, end, keyFlags | flags);
        return end;
    }

    /** Lists those elements that have something dropped or harmful in them. */
    private int readArray(int array, int keyFlags, int depth) {
        PathState state = _outline.state(array);
        int notableBefore = _notableMembers;
        int flags = 0;
        int p = _scanner.enter(_outline.valueStart(array), depth);
        int length = 0;
        if (_scanner.at(p) == ']') {
            p = ~(p + 1);
        }
        for (; p >= 0; length++) {
            int notableBeforeElement = _notableMembers;
            int element = _outline.begin(p, p, state);
            p = _scanner.nextItem(readValue(element, state, 0, depth + 1, Look.FOR_DROPS), ']');
            flags |= _outline.flags(element);
            if (_notableMembers == notableBeforeElement) {
                _outline.forget(element);
            }
        }
        _scanner.countArray(Math.max(length, 1));
        flags = (flags | _scanner.takeFlags()) & INHERITED;
        _outline.finish(array, ~p, keyFlags | flags | (_notableMembers == notableBefore ? 0 : Outline.OPEN));
        return ~p;
    }
}
