package io.pinotconform.index;

import java.io.Closeable;
import java.io.IOException;
import java.util.Arrays;

/** Steps through terms in the order of the stored format. A term is a key, or a key, a NUL and a value, in UTF-8. */
abstract class TermCursor implements Closeable {
    /** Something that can be stepped through more than once. */
    interface Source {
        TermCursor open() throws IOException;
    }

    byte[] _term = new byte[64];
    int _length;

    /** Moves to the next term, which is then the first {@link #_length} bytes of {@link #_term}. */
    abstract boolean next() throws IOException;

    /** Gives the term's records. It may be called once for each term, or not at all. */
    abstract void readRecords(RunSink sink) throws IOException;

    @Override
    public void close() throws IOException {}

    int compareTerm(TermCursor other) {
        return compare(_term, 0, _length, other._term, 0, other._length);
    }

    /** Compares UTF-8 as Java compares strings, which is the order that Pinot searches the stored terms in. */
    static int compare(byte[] a, int aFrom, int aTo, byte[] b, int bFrom, int bTo) {
        int same = Arrays.mismatch(a, aFrom, aTo, b, bFrom, bTo);
        if (same < 0 || aFrom + same == aTo || bFrom + same == bTo) {
            return (aTo - aFrom) - (bTo - bFrom);
        }
        return rank(a[aFrom + same]) - rank(b[bFrom + same]);
    }

    /** In UTF-16, U+E000 to U+FFFF come after the surrogate pairs. These two bytes begin them in UTF-8. */
    static int rank(byte utf8) {
        int unsigned = utf8 & 0xFF;
        return (unsigned & 0xFE) == 0xEE ? unsigned + 0x10 : unsigned;
    }
}
