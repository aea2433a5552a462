package io.pinotconform.index;

import io.pinotconform.json.ByteWords;
import java.nio.charset.StandardCharsets;
import java.security.SecureRandom;
import java.util.Arrays;

/**
 * Numbers the distinct pairs of an owner's id and some bytes, from 0 in the order in which they came. Entries are ints
 * and share pages of bytes, so that millions of them are few objects.
 */
final class ByteTable {
    static final int ABSENT = -1;

    /** Unknown to producers, so that no choice of keys or values makes the table slow. */
    static final long HASH_SEED = new SecureRandom().nextLong();

    private static final int FIRST_PAGE_BYTES = 1 << 10;
    private static final int MAX_PAGE_BYTES = 1 << 17;

    // An entry's ints lie side by side.
    private static final int OWNER = 0;
    private static final int PAGE = 1;
    private static final int FROM = 2;
    private static final int TO = 3;
    private static final int INTS = 4;

    /** Each is a hash in the high half and an id plus one in the low half, or 0. */
    private long[] _slots = new long[16];

    private int[] _entries = new int[8 * INTS];
    private int _size;
    private byte[][] _pages = {new byte[FIRST_PAGE_BYTES]};
    private int _pageCount = 1;
    private int _openPage;
    private int _openPageUsed;
    private long _pageBytes = FIRST_PAGE_BYTES;

    int size() {
        return _size;
    }

    /** The pair's id. It equals the {@link #size} before the call if the pair is new. */
    int intern(int owner, byte[] in, int from, int to) {
        int hash = hash(owner, in, from, to);
        int found = probe(hash, owner, in, from, to);
        return found >= 0 ? found : add(~found, hash, owner, in, from, to);
    }

    int find(int owner, byte[] bytes) {
        return Math.max(ABSENT, probe(hash(owner, bytes, 0, bytes.length), owner, bytes, 0, bytes.length));
    }

    private static int hash(int owner, byte[] in, int from, int to) {
        return (int) (ByteWords.hash(in, from, to, HASH_SEED + owner * ByteWords.MIXER) >>> Integer.SIZE);
    }

    /** The id, or the complement (~) of the free slot where it belongs. */
    private int probe(int hash, int owner, byte[] in, int from, int to) {
        long[] slots = _slots;
        for (int slot = hash & (slots.length - 1); ; slot = (slot + 1) & (slots.length - 1)) {
            long held = slots[slot];
            if (held == 0) {
                return ~slot;
            }
            if ((int) (held >>> Integer.SIZE) == hash && is((int) held - 1, owner, in, from, to)) {
                return (int) held - 1;
            }
        }
    }

    boolean is(int id, int owner, byte[] in, int from, int to) {
        int[] entries = _entries;
        int at = id * INTS;
        int start = entries[at + FROM];
        int length = to - from;
        if (entries[at + OWNER] != owner || entries[at + TO] - start != length) {
            return false;
        }
        byte[] page = _pages[entries[at + PAGE]];
        return length <= Long.BYTES
                ? ByteWords.head(page, start, start + length) == ByteWords.head(in, from, to)
                : Arrays.equals(page, start, start + length, in, from, to);
    }

    private int add(int slot, int hash, int owner, byte[] in, int from, int to) {
        int id = _size++;
        int at = id * INTS;
        _entries = Growth.toHold(_entries, at + INTS);
        int length = to - from;
        int page;
        int start = 0;
        if (length > MAX_PAGE_BYTES / 8) {
            page = addPage(length);
        } else {
            if (_pages[_openPage].length - _openPageUsed < length) {
                _openPage = addPage(Math.max(length, Math.min(MAX_PAGE_BYTES, _pages[_openPage].length * 2)));
                _openPageUsed = 0;
            }
            page = _openPage;
            start = _openPageUsed;
            _openPageUsed += length;
        }
        System.arraycopy(in, from, _pages[page], start, length);
        _entries[at + OWNER] = owner;
        _entries[at + PAGE] = page;
        _entries[at + FROM] = start;
        _entries[at + TO] = start + length;
        _slots[slot] = (long) hash << Integer.SIZE | (id + 1);
        if (_size > _slots.length / 4 * 3) {
            rehash();
        }
        return id;
    }

    private int addPage(int bytes) {
        if (_pageCount == _pages.length) {
            _pages = Arrays.copyOf(_pages, _pageCount * 2);
        }
        _pages[_pageCount] = new byte[bytes];
        _pageBytes += bytes;
        return _pageCount++;
    }

    private void rehash() {
        long[] slots = new long[_slots.length * 2];
        for (long held : _slots) {
            if (held != 0) {
                int slot = (int) (held >>> Integer.SIZE) & (slots.length - 1);
                while (slots[slot] != 0) {
                    slot = (slot + 1) & (slots.length - 1);
                }
                slots[slot] = held;
            }
        }
        _slots = slots;
    }

    int owner(int id) {
        return _entries[id * INTS + OWNER];
    }

    /** The array that holds the entry's bytes, between {@link #from} and {@link #to}. */
    byte[] page(int id) {
        return _pages[_entries[id * INTS + PAGE]];
    }

    int from(int id) {
        return _entries[id * INTS + FROM];
    }

    int to(int id) {
        return _entries[id * INTS + TO];
    }

    int length(int id) {
        return to(id) - from(id);
    }

    String text(int id) {
        return new String(page(id), from(id), length(id), StandardCharsets.UTF_8);
    }

    long heapBytes() {
        return _pageBytes + (long) _slots.length * Long.BYTES + (long) _entries.length * Integer.BYTES;
    }
}
