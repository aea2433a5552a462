package io.pinotconform.cli.load;

import com.google.common.primitives.Longs;
import io.pinotconform.cli.load.LoadSettings.Keep;
import java.io.BufferedInputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.function.IOConsumer;
import org.apache.lucene.codecs.CodecUtil;
import org.apache.lucene.store.Directory;
import org.apache.lucene.store.IOContext;
import org.apache.lucene.store.IndexOutput;
import org.apache.lucene.store.NIOFSDirectory;
import org.apache.lucene.util.BytesRef;
import org.apache.lucene.util.OfflineSorter;
import org.apache.lucene.util.OfflineSorter.ByteSequencesReader;
import org.apache.lucene.util.OfflineSorter.ByteSequencesWriter;

/**
 * Finds the records that lose to another with the same primary key, with two sorts on disk: of all records by key, and
 * of the losers by position.
 */
final class Duplicates implements Closeable {
    /** Of a key's SHA-256. Two of a trillion keys share 160 bits with a chance below 1 in 10^24. */
    static final int DIGEST_BYTES = 20;

    private static final int SORT_MEGABYTES = 16;

    private final Directory _directory;
    private final ByteSequencesReader _losers;
    private long _position;
    private long _nextLoser;

    Duplicates(Keep keep, Collection<RecordSpool.Held> spools, Path folder) throws IOException {
        _directory = new NIOFSDirectory(Files.createTempDirectory(folder, "keys-"));
        String byKey = sort("keys", out -> writeKeys(keep, spools, out));
        _losers = read(sort("losers", out -> writeLosers(keep, byKey, out)));
        advance();
    }

    /** To be asked once for each record, in load order. */
    boolean isNextDuplicate() throws IOException {
        boolean loses = _position++ == _nextLoser;
        if (loses) {
            advance();
        }
        return loses;
    }

    private void advance() throws IOException {
        BytesRef entry = _losers.next();
        _nextLoser = entry == null ? -1 : ByteBuffer.wrap(entry.bytes).getLong(entry.offset);
    }

    /** Maps a position to a number that sorts the winner first, and back. */
    private static long rank(Keep keep, long position) {
        return keep == Keep.FIRST ? position : Long.MAX_VALUE - position;
    }

    private static void writeKeys(Keep keep, Collection<RecordSpool.Held> spools, ByteSequencesWriter out)
            throws IOException {
        ByteBuffer entry = ByteBuffer.allocate(DIGEST_BYTES + Long.BYTES);
        long position = 0;
        for (RecordSpool.Held spool : spools) {
            try (InputStream in = new BufferedInputStream(Files.newInputStream(spool.keys()))) {
                for (long i = 0; i < spool.size(); i++) {
                    IOUtils.readFully(in, entry.array(), 0, DIGEST_BYTES);
                    out.write(
                            entry.putLong(DIGEST_BYTES, rank(keep, position++)).array());
                }
            }
        }
    }

    private void writeLosers(Keep keep, String byKey, ByteSequencesWriter out) throws IOException {
        byte[] previous = null;
        try (ByteSequencesReader in = read(byKey)) {
            for (BytesRef entry = in.next(); entry != null; entry = in.next()) {
                byte[] key = Arrays.copyOfRange(entry.bytes, entry.offset, entry.offset + DIGEST_BYTES);
                if (Arrays.equals(key, previous)) {
                    out.write(Longs.toByteArray(
                            rank(keep, ByteBuffer.wrap(entry.bytes).getLong(entry.offset + DIGEST_BYTES))));
                }
                previous = key;
            }
        }
        _directory.deleteFile(byKey);
    }

    private String sort(String name, IOConsumer<ByteSequencesWriter> entries) throws IOException {
        IndexOutput file = _directory.createOutput(name, IOContext.DEFAULT);
        try (ByteSequencesWriter out = new ByteSequencesWriter(file)) {
            entries.accept(out);
            CodecUtil.writeFooter(file);
        }
        String sorted = new OfflineSorter(
                        _directory,
                        name,
                        Comparator.naturalOrder(),
                        OfflineSorter.BufferSize.megabytes(SORT_MEGABYTES),
                        OfflineSorter.MAX_TEMPFILES,
                        -1,
                        null,
                        0)
                .sort(name);
        _directory.deleteFile(name);
        return sorted;
    }

    private ByteSequencesReader read(String name) throws IOException {
        return new ByteSequencesReader(_directory.openChecksumInput(name, IOContext.READONCE), name);
    }

    @Override
    public void close() throws IOException {
        try (_directory) {
            _losers.close();
        }
    }
}
