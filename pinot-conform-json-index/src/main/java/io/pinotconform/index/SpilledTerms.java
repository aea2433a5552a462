package io.pinotconform.index;

import it.unimi.dsi.fastutil.io.FastBufferedInputStream;
import it.unimi.dsi.fastutil.io.FastBufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Sorted terms in a working file: each with its length before it, and the bounds of its runs after it. */
final class SpilledTerms implements TermCursor.Source {
    /** Ends the runs of a term, and the terms. */
    private static final int END = -1;

    private final Path _file;

    SpilledTerms(TermCursor terms, Path file) throws IOException {
        _file = file;
        try (DataOutputStream out = new DataOutputStream(new FastBufferedOutputStream(Files.newOutputStream(file)))) {
            RunSink runs = (from, to) -> {
                try {
                    out.writeLong((long) from << Integer.SIZE | to);
                } catch (IOException e) {
                    throw new UncheckedIOException(e);
                }
            };
            while (terms.next()) {
                out.writeLong(terms._length);
                out.write(terms._term, 0, terms._length);
                terms.readRecords(runs);
                out.writeLong(END);
            }
            out.writeLong(END);
        }
    }

    @Override
    public TermCursor open() throws IOException {
        DataInputStream in = new DataInputStream(new FastBufferedInputStream(Files.newInputStream(_file)));
        return new TermCursor() {
            private boolean _isBeforeRuns;

            @Override
            boolean next() throws IOException {
                if (_isBeforeRuns) {
                    readRecords((from, to) -> {});
                }
                _length = (int) in.readLong();
                _isBeforeRuns = _length != END;
                if (_isBeforeRuns) {
                    _term = Growth.toHold(_term, _length);
                    in.readFully(_term, 0, _length);
                }
                return _isBeforeRuns;
            }

            @Override
            void readRecords(RunSink sink) throws IOException {
                for (long run = in.readLong(); run != END; run = in.readLong()) {
                    sink.add((int) (run >>> Integer.SIZE), (int) run);
                }
                _isBeforeRuns = false;
            }

            @Override
            public void close() throws IOException {
                in.close();
            }
        };
    }
}
