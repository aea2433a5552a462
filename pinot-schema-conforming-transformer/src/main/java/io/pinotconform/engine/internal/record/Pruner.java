package io.pinotconform.engine.internal.record;

import io.pinotconform.engine.internal.plan.Verdict;
import io.pinotconform.json.ByteWords;
import io.pinotconform.json.JsonBuffer;
import io.pinotconform.json.JsonScanner;
import java.security.SecureRandom;
import java.util.Arrays;

/**
 * Marks the members that are no longer part of the record: dropped ones, objects that dropping empties, and all but
 * the last of duplicate keys. Duplicates inside a closed value need no marking, because they are stored side by side
 * and every reader takes the last. It belongs to one thread.
 */
final class Pruner {
    /** Unknown to producers, so that no choice of keys makes the search for duplicates quadratic. */
    private static final long HASH_SEED = new SecureRandom().nextLong();

    /** Enough for most objects. A larger one gets a table of its own. */
    private static final int REUSED_SLOTS = 256;

    private final Outline _outline;
    private final int[] _reusedSlots = new int[REUSED_SLOTS];
    private final JsonBuffer _key = new JsonBuffer();

    Pruner(Outline outline) {
        _outline = outline;
    }

    /** Prunes an open value, and says whether any listed member is left in it. Hazards that are left pass upwards. */
    boolean prune(int container) {
        boolean isObject = _outline.kind(container) == '{';
        if (isObject) {
            markDuplicates(container);
        }
        boolean anyLeft = false;
        for (Members members = _outline.membersOf(container); members.next(); ) {
            int member = members.current();
            if (_outline.state(member).isDropped()) {
                _outline.decide(member, _outline.isGone(member) ? Verdict.SUPERSEDED : Verdict.DROPPED);
            } else if (!_outline.isGone(member) && _outline.isOpen(member)) {
                boolean emptied = !prune(member) && isObject && _outline.kind(member) == '{';
                if (emptied) {
                    _outline.decide(member, Verdict.EMPTIED);
                }
            }
            if (!_outline.isGone(member)) {
                anyLeft = true;
                if (_outline.valueHas(member, JsonScanner.HAZARD) || _outline.keyHas(member, JsonScanner.HAZARD)) {
                    _outline.addFlags(container, JsonScanner.HAZARD);
                }
            }
        }
        return anyLeft;
    }

    private void markDuplicates(int object) {
        int count = 0;
        for (Members members = _outline.membersOf(object); members.next(); ) {
            count++;
        }
        if (count < 2) {
            return;
        }
        int size = Integer.highestOneBit(count + (count >> 1)) * 2;
        int[] slots = size <= REUSED_SLOTS ? _reusedSlots : new int[size];
        Arrays.fill(slots, 0, size, Outline.ROOT);
        for (Members members = _outline.membersOf(object); members.next(); ) {
            int member = members.current();
            if (_outline.valueHas(member, Outline.RUN)) {
                continue;
            }
            int slot = (int) (hashKey(member) >>> Long.numberOfLeadingZeros(size - 1));
            while (slots[slot] != Outline.ROOT && !haveSameKey(slots[slot], member)) {
                slot = (slot + 1) & (size - 1);
            }
            if (slots[slot] != Outline.ROOT) {
                _outline.decide(slots[slot], Verdict.SUPERSEDED);
            }
            slots[slot] = member;
        }
    }

    private long hashKey(int member) {
        if (!_outline.keyHas(member, JsonScanner.ESCAPED)) {
            return ByteWords.hash(_outline.bytes(), _outline.start(member), _outline.keyEnd(member), HASH_SEED);
        }
        // Written again, a key has the one spelling that it would have had without needless escapes.
        JsonBuffer key = _key.clear();
        key.appendText(_outline.key(member));
        return ByteWords.hash(key.bytes(), 0, key.size(), HASH_SEED);
    }

    private boolean haveSameKey(int a, int b) {
        if (_outline.keyHas(a, JsonScanner.ESCAPED) || _outline.keyHas(b, JsonScanner.ESCAPED)) {
            return _outline.key(a).equals(_outline.key(b));
        }
        byte[] bytes = _outline.bytes();
        return Arrays.equals(
                bytes, _outline.start(a), _outline.keyEnd(a), bytes, _outline.start(b), _outline.keyEnd(b));
    }
}
