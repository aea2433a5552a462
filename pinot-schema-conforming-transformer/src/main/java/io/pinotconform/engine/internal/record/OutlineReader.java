package io.pinotconform.engine.internal.record;

import io.pinotconform.engine.internal.plan.PathState;
import io.pinotconform.json.JsonScanner;
import io.pinotconform.json.JsonText;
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
    private final KeyPredictor _keys;

    /** For each state of the schema tree, the number of the last record that had a key ending there. */
    private final int[] _lastSeen;

    private int _limit;
    private int _record;
    private int _notableMembers;
    private boolean _repeatsPath;
    private boolean _joinsRuns;
    private boolean _splitsUnknown;

    OutlineReader(JsonScanner scanner, Outline outline, PathState[] states) {
        _scanner = scanner;
        _outline = outline;
        _root = states[0];
        _keys = new KeyPredictor(states);
        _lastSeen = new int[states.length];
    }

    /** Outlines the record at {@code start}, and returns its end. With {@code allMembers}, only arrays stay closed. */
    int read(byte[] in, int start, int limit, boolean allMembers) {
        _scanner.reset(in, limit);
        _outline.reset(in);
        _limit = limit;
        _notableMembers = 0;
        _repeatsPath = false;
        _splitsUnknown = false;
        _joinsRuns = !allMembers;
        if (++_record == 0) {
            Arrays.fill(_lastSeen, 0);
            _record = 1;
        }
        if (_scanner.at(start) != '{') {
            _scanner.skipValue(start, 0);
            throw RefusedRecordException.notAnObject(start);
        }
        return readObject(_outline.add(start, start, start, _root, 0), 0, allMembers ? Look.AT_ALL : Look.AS_PLANNED);
    }

    /** Whether the record has nothing dropped or moved, and no path of the schema tree twice. */
    boolean isPlain() {
        return _notableMembers == 0 && !_repeatsPath;
    }

    /** Whether a value outside the schema tree is not stored in one piece, so that duplicates of its key matter. */
    boolean splitsUnknown() {
        return _splitsUnknown;
    }

    private int readObject(int object, int depth, Look look) {
        JsonScanner scanner = _scanner;
        byte[] in = _outline.bytes();
        PathState parent = _outline.state(object);
        int notableBefore = _notableMembers;
        int p = scanner.enter(_outline.valueStart(object), depth);
        if (scanner.at(p) == '}') {
            _outline.finish(object, p + 1, _outline.flags(object) | scanner.takeFlags());
            return p + 1;
        }
        boolean joinsRuns = _joinsRuns && !parent.isMap();
        int flags = 0;
        int run = Outline.NONE;
        int slot = KeyPredictor.firstSlot(parent);
        do {
            PathState state;
            int valueStart;
            int keyFlags;
            if (_keys.predicts(slot, parent, in, p, _limit)) {
                state = _keys.state(slot);
                valueStart = scanner.skipSpace(p + _keys.length(slot));
                keyFlags = scanner.takeFlags();
                slot = _keys.nextSlot(slot);
            } else {
                int keyEnd = scanner.skipKey(p);
                valueStart = scanner.skipColon(keyEnd);
                keyFlags = scanner.takeFlags();
                state = follow(parent, p, keyEnd, keyFlags);
                slot = _keys.learn(slot, parent, state, in, p, keyEnd, (keyFlags & ~JsonScanner.SPACED) == 0);
            }
            int notableBeforeMember = _notableMembers;
            Look inside = noteKey(state, keyFlags, look);
            int member = _outline.size();
            int end = readValue(p, valueStart, state, keyFlags << Outline.KEY_FLAGS_SHIFT, depth + 1, inside);
            int memberFlags = _outline.flags(member);
            flags |= memberFlags;
            if (!joinsRuns || state.node() != null || _notableMembers != notableBeforeMember) {
                _splitsUnknown |= state.node() == null && (memberFlags & (Outline.OPEN | JsonScanner.HAZARD)) != 0;
                run = Outline.NONE;
            } else if (run == Outline.NONE) {
                run = member;
            } else {
                _outline.finish(run, end, _outline.flags(run) | memberFlags | Outline.RUN);
            }
            p = scanner.nextItem(end, '}');
        } while (p >= 0);
        flags = (flags | flags >> Outline.KEY_FLAGS_SHIFT | scanner.takeFlags()) & INHERITED;
        boolean listed = _notableMembers != notableBefore
                || look == Look.AT_ALL
                || (look != Look.FOR_DROPS && parent.node() != null);
        _outline.finish(object, ~p, _outline.flags(object) | flags | (listed ? Outline.OPEN : 0));
        return ~p;
    }

    /** Notes what a key means for the whole record, and says how closely to look at its value. */
    private Look noteKey(PathState state, int keyFlags, Look look) {
        if (state.node() != null && look != Look.FOR_DROPS) {
            _repeatsPath |= _lastSeen[state.id()] == _record;
            _lastSeen[state.id()] = _record;
        }
        if (state.isRequired() && (state.node() == null || look == Look.FOR_DROPS)) {
            // It must stay listed, as members in the schema tree do anyway.
            _notableMembers++;
        }
        if (state.isUnindexed() || (keyFlags & NOTABLE) != 0) {
            _notableMembers++;
            return Look.FOR_DROPS;
        }
        return look;
    }

    private PathState follow(PathState parent, int start, int keyEnd, int keyFlags) {
        if ((keyFlags & JsonScanner.ESCAPED) == 0) {
            return parent.follow(_outline.bytes(), start + 1, keyEnd - 1);
        }
        byte[] key = JsonText.unescape(_outline.bytes(), start, keyEnd);
        return parent.follow(key, 0, key.length);
    }

    /** Adds a member, and returns its end. */
    private int readValue(int start, int valueStart, PathState state, int keyFlags, int depth, Look look) {
        byte kind = _scanner.at(valueStart);
        if (kind == '{' || kind == '[') {
            return readContainer(_outline.add(start, valueStart, valueStart, state, keyFlags), depth, look);
        }
        int end = _scanner.skipScalar(valueStart, kind);
        int flags = _scanner.takeFlags();
        _notableMembers += (flags & JsonScanner.HAZARD) == 0 ? 0 : 1;
        _outline.add(start, valueStart, end, state, keyFlags | flags);
        return end;
    }

    private int readContainer(int member, int depth, Look look) {
        PathState state = _outline.state(member);
        boolean isObject = _outline.kind(member) == '{';
        boolean mayMove = isObject && look != Look.FOR_DROPS;
        if (mayMove ? look != Look.AS_PLANNED || state.opens() : state.opensAnyValue()) {
            return isObject ? readObject(member, depth, look) : readArray(member, depth);
        }
        int end = _scanner.skipValue(_outline.valueStart(member), depth);
        int flags = _scanner.takeFlags();
        if (mayMove && (flags & NOTABLE) != 0) {
            return readObject(member, depth, Look.FOR_NOTABLE);
        }
        _notableMembers += (flags & JsonScanner.HAZARD) == 0 ? 0 : 1;
        _outline.finish(member, end, _outline.flags(member) | flags);
        return end;
    }

    /** Lists those elements that have something dropped or harmful in them. */
    private int readArray(int array, int depth) {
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
            int element = _outline.size();
            p = _scanner.nextItem(readValue(p, p, state, 0, depth + 1, Look.FOR_DROPS), ']');
            flags |= _outline.flags(element);
            if (_notableMembers == notableBeforeElement) {
                _outline.forget(element);
            }
        }
        _scanner.countArray(Math.max(length, 1));
        flags = (flags | _scanner.takeFlags()) & INHERITED;
        _outline.finish(
                array, ~p, _outline.flags(array) | flags | (_notableMembers == notableBefore ? 0 : Outline.OPEN));
        return ~p;
    }
}
