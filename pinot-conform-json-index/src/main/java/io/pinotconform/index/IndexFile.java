package io.pinotconform.index;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.TRUNCATE_EXISTING;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;

/**
 * Writes version 2 of Pinot's JSON index file. Numbers are big-endian unless it says otherwise.
 *
 * <ol>
 *   <li>The version, the length of the longest term, and the lengths of the next three parts as longs.
 *   <li>The dictionary: a mark, its version, the number of terms, the length of this header, the offset of each term
 *       and of the end, and the terms.
 *   <li>The inverted index: the offset of each term's bitmap and of the end, and the bitmaps.
 *   <li>The row of each flattened record, little-endian.
 * </ol>
 */
final class IndexFile {
    private static final int VERSION = 2;
    private static final int HEADER_BYTES = 32;
    private static final byte[] DICTIONARY_MARK = ".vl;".getBytes(StandardCharsets.US_ASCII);
    private static final int DICTIONARY_VERSION = 1;
    private static final int DICTIONARY_HEADER_BYTES = 16;
    private static final long MAX_DICTIONARY_BYTES = Integer.MAX_VALUE - 1;
    private static final long MAX_INVERTED_BYTES = 0xFFFF_FFFFL;

    private IndexFile() {}

    // The encoder allocates its buffer, so the array has no offset.
    @SuppressWarnings("ByteBufferBackingArray")
    static void write(Path file, TermCursor.Source source, RowStarts rows) throws IOException {
        long terms = 0;
        long termBytes = 0;
        int longest = 0;
        try (TermCursor cursor = source.open()) {
            for (; cursor.next(); terms++) {
                termBytes += cursor._length;
                longest = Math.max(longest, cursor._length);
            }
        }
        long offsetBytes = (terms + 1) * Integer.BYTES;
        long dictionaryBytes = within(DICTIONARY_HEADER_BYTES + offsetBytes + termBytes, MAX_DICTIONARY_BYTES);
        long invertedStart = HEADER_BYTES + dictionaryBytes;
        try (FileChannel channel = FileChannel.open(file, CREATE, WRITE, TRUNCATE_EXISTING);
                TermCursor cursor = source.open()) {
            Section termOffsets = new Section(channel, HEADER_BYTES + DICTIONARY_HEADER_BYTES);
            Section texts = new Section(channel, termOffsets.position() + offsetBytes);
            Section bitmapOffsets = new Section(channel, invertedStart);
            Section bitmaps = new Section(channel, invertedStart + offsetBytes);
            BitmapEncoder encoder = new BitmapEncoder();
            while (true) {
                termOffsets.putInt((int) (texts.position() - HEADER_BYTES));
                bitmapOffsets.putInt((int) within(bitmaps.position() - invertedStart, MAX_INVERTED_BYTES));
                if (!cursor.next()) {
                    break;
                }
                texts.put(cursor._term, cursor._length);
                cursor.readRecords(encoder);
                ByteBuffer bitmap = encoder.finish();
                bitmaps.put(bitmap.array(), bitmap.limit());
            }
            long invertedBytes = bitmaps.position() - invertedStart;
            putRows(rows, bitmaps);
            Section header = new Section(channel, 0);
            header.put(
                    ByteBuffer.allocate(HEADER_BYTES + DICTIONARY_HEADER_BYTES)
                            .putInt(VERSION)
                            .putInt(longest)
                            .putLong(dictionaryBytes)
                            .putLong(invertedBytes)
                            .putLong((long) rows.start(rows.rows()) * Integer.BYTES)
                            .put(DICTIONARY_MARK)
                            .putInt(DICTIONARY_VERSION)
                            .putInt((int) terms)
                            .putInt(DICTIONARY_HEADER_BYTES)
                            .array(),
                    HEADER_BYTES + DICTIONARY_HEADER_BYTES);
            for (Section section : new Section[] {header, termOffsets, texts, bitmapOffsets, bitmaps}) {
                section.flush();
            }
            channel.force(true);
        }
    }

    private static void putRows(RowStarts rows, Section out) throws IOException {
        for (int row = 0; row < rows.rows(); row++) {
            for (int record = rows.start(row); record < rows.start(row + 1); record++) {
                out.putInt(Integer.reverseBytes(row));
            }
        }
    }

    private static long within(long bytes, long limit) throws IOException {
        if (bytes > limit) {
            throw new IOException(
                    "The JSON index outgrows its file format, which holds 2 GB of keys and values and 4 GB"
                            + " of bitmaps. Make the segments smaller, or index fewer paths.");
        }
        return bytes;
    }

    /** Buffers what is written from one position of the file on. */
    private static final class Section {
        private final ByteBuffer _buffer = ByteBuffer.allocate(1 << 16);
        private final FileChannel _channel;
        private long _flushed;

        Section(FileChannel channel, long start) {
            _channel = channel;
            _flushed = start;
        }

        long position() {
            return _flushed + _buffer.position();
        }

        void putInt(int value) throws IOException {
            if (_buffer.remaining() < Integer.BYTES) {
                flush();
            }
            _buffer.putInt(value);
        }

        void put(byte[] bytes, int length) throws IOException {
            int done = 0;
            while (length - done > _buffer.remaining()) {
                int part = _buffer.remaining();
                _buffer.put(bytes, done, part);
                done += part;
                flush();
            }
            _buffer.put(bytes, done, length - done);
        }

        void flush() throws IOException {
            _buffer.flip();
            while (_buffer.hasRemaining()) {
                _flushed += _channel.write(_buffer, _flushed);
            }
            _buffer.clear();
        }
    }
}
