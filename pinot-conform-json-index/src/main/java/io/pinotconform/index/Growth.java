package io.pinotconform.index;

import java.util.Arrays;

/** Grows arrays by a quarter, since the spare room counts against a consuming segment's heap. */
final class Growth {
    private Growth() {}

    static int[] toHold(int[] array, int length) {
        return length <= array.length ? array : Arrays.copyOf(array, next(array.length, length));
    }

    static long[] toHold(long[] array, int length) {
        return length <= array.length ? array : Arrays.copyOf(array, next(array.length, length));
    }

    static byte[] toHold(byte[] array, int length) {
        return length <= array.length ? array : Arrays.copyOf(array, next(array.length, length));
    }

    static int next(int length, int needed) {
        return Math.max(needed, length + (length >> 2));
    }
}
