package io.pinotconform.json;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;

/** Reads bytes eight at a time. The first byte is the lowest of a word. */
public final class ByteWords {
    /** Times a byte, this repeats that byte through a word. */
    static final long ONES = 0x0101010101010101L;

    static final long HIGH_BITS = ONES << 7;

    private static final long CASE_BITS = ONES * ('a' - 'A');

    /** 2^64 over the golden ratio: multiplying by it spreads every input bit into the high bits. */
    public static final long MIXER = 0x9E3779B97F4A7C15L;

    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

    private ByteWords() {}

    public static long at(byte[] bytes, int index) {
        return (long) LONGS.get(bytes, index);
    }

    /** The first eight bytes of a range, padded with zeros if it is shorter. */
    public static long head(byte[] bytes, int from, int to) {
        int length = to - from;
        if (length >= Long.BYTES) {
            return at(bytes, from);
        }
        if (from + Long.BYTES <= bytes.length) {
            return at(bytes, from) & ((1L << (length << 3)) - 1);
        }
        long word = 0;
        for (int i = to - 1; i >= from; i--) {
            word = word << 8 | (bytes[i] & 0xFF);
        }
        return word;
    }

    static long of(String ascii) {
        return head(ascii.getBytes(StandardCharsets.US_ASCII), 0, ascii.length());
    }

    /** The index in its word of the first byte that is not zero, or 8. */
    static int firstMarked(long marks) {
        return Long.numberOfTrailingZeros(marks) >>> 3;
    }

    /** Sets the high bit of the bytes that are this ASCII character. Marks after the first may be false. */
    static long marksOf(long word, char wanted) {
        long difference = word ^ (wanted * ONES);
        return (difference - ONES) & ~difference & HIGH_BITS;
    }

    /** The index of an ASCII character, or {@code to} if the range has none. */
    public static int indexOf(byte[] bytes, int from, int to, char wanted) {
        for (int i = from; i < to; i += Long.BYTES) {
            long zeros = marksOf(head(bytes, i, to), wanted);
            if (zeros != 0) {
                return i + firstMarked(zeros);
            }
        }
        return to;
    }

    /** The first place where a piece may begin in any letter case, judged by its two ends, or {@code to} if none. */
    public static int candidateFor(byte[] piece, byte[] bytes, int from, int to) {
        int last = piece.length - 1;
        long firsts = (piece[0] & 0xFF) * ONES;
        long lasts = (piece[last] & 0xFF) * ONES;
        for (int i = from; i < to - last; i += Long.BYTES) {
            long differences = (head(bytes, i, to) ^ firsts) | (head(bytes, i + last, to) ^ lasts);
            long marks = marksOf(differences & ~CASE_BITS, '\0');
            if (marks != 0) {
                return i + firstMarked(marks) < to - last ? i + firstMarked(marks) : to;
            }
        }
        return to;
    }

    public static long hash(byte[] bytes, int from, int to, long seed) {
        long hash = seed + (to - from);
        for (int i = from; i < to; i += Long.BYTES) {
            hash = (hash ^ head(bytes, i, to)) * MIXER;
            hash ^= hash >>> 32;
        }
        return hash * MIXER;
    }
}
