package io.pinotconform.engine.internal.record;

import io.pinotconform.engine.internal.plan.PathState;
import io.pinotconform.json.ByteWords;

/**
 * Remembers which key followed which, because producers write their keys in the same order again and again. A key that
 * has the very bytes of its prediction needs neither scanning nor looking up. A wrong prediction costs only time.
 *
 * <p>A slot stands for "after that key". It holds the next key with its quotes and colon as words, and where it led.
 * The table has a fixed size, and belongs to one thread.
 */
final class KeyPredictor {
    private static final int SLOT_BITS = 9;
    private static final int MAX_BYTES = 3 * Long.BYTES;

    // The longs of a slot, which fill one cache line: three words, their three masks, and then these.
    private static final int MASKS = 3;
    private static final int STATES = 6;
    private static final int LENGTH_AND_NEXT = 7;
    private static final int LONGS = 8;

    /** In place of a parent's id, this keeps a slot from matching. A new table's zeros mean the same. */
    private static final long NO_PARENT = 0;

    private final long[] _slots = new long[LONGS << SLOT_BITS];
    private final PathState[] _statesById;

    KeyPredictor(PathState[] statesById) {
        _statesById = statesById;
    }

    /** The slot for the first key of an object. */
    static int firstSlot(PathState parent) {
        return slotOf(parent.id());
    }

    boolean predicts(int slot, PathState parent, byte[] in, int p, int limit) {
        long[] slots = _slots;
        if (slots[slot + STATES] >>> Integer.SIZE != parent.id() + 1 || limit - p < MAX_BYTES) {
            return false;
        }
        long first = (ByteWords.at(in, p) ^ slots[slot]) & slots[slot + MASKS];
        long second = (ByteWords.at(in, p + Long.BYTES) ^ slots[slot + 1]) & slots[slot + MASKS + 1];
        long third = (ByteWords.at(in, p + 2 * Long.BYTES) ^ slots[slot + 2]) & slots[slot + MASKS + 2];
        return (first | second | third) == 0;
    }

    /** The length of the predicted key, with its quotes and colon. */
    int length(int slot) {
        return (int) _slots[slot + LENGTH_AND_NEXT];
    }

    PathState state(int slot) {
        return _statesById[(int) _slots[slot + STATES]];
    }

    int nextSlot(int slot) {
        return (int) (_slots[slot + LENGTH_AND_NEXT] >>> Integer.SIZE);
    }

    /**
     * Takes the key that came instead, and returns the slot after it. Only a {@code plain} key, about which the scanner
     * had nothing to say, is predicted later.
     */
    int learn(int slot, PathState parent, PathState state, byte[] in, int from, int keyEnd, boolean plain) {
        int length = keyEnd + 1 - from;
        int next = slotOf(ByteWords.head(in, from, keyEnd) + 31L * length + parent.id());
        if (in.length - from < MAX_BYTES) {
            return next;
        }
        boolean predictable = plain && length <= MAX_BYTES && in[keyEnd] == ':';
        _slots[slot + STATES] = predictable ? (parent.id() + 1L) << Integer.SIZE | state.id() : NO_PARENT;
        _slots[slot + LENGTH_AND_NEXT] = (long) next << Integer.SIZE | length;
        for (int word = 0; word < MASKS; word++) {
            int bytes = Math.max(0, length - word * Long.BYTES);
            _slots[slot + word] = ByteWords.at(in, from + word * Long.BYTES);
            _slots[slot + MASKS + word] = bytes >= Long.BYTES ? -1 : (1L << (bytes * Byte.SIZE)) - 1;
        }
        return next;
    }

    private static int slotOf(long value) {
        return (int) ((value * ByteWords.MIXER) >>> (Long.SIZE - SLOT_BITS)) * LONGS;
    }
}
