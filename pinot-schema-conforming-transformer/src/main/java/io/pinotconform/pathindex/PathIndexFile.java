package io.pinotconform.pathindex;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Preconditions;
import java.io.BufferedOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.net.URLEncoder;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.zip.CRC32C;
import java.util.zip.CheckedOutputStream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The file of one column's index. It lies in a folder of the segment that Pinot itself passes over. */
public final class PathIndexFile {
    private static final String FOLDER = "conform-paths";
    private static final int MAGIC = 0x50435058;
    private static final int VERSION = 1;
    private static final int HEADER_BYTES = 2 * Integer.BYTES + Long.BYTES;

    /** One mapping holds the file. Rows past this are left to be read. */
    private static final int MAX_BYTES = Integer.MAX_VALUE - Integer.BYTES;

    private static final Logger LOGGER = LoggerFactory.getLogger(PathIndexFile.class);

    private final Path _file;
    private final long _fingerprint;

    /** The fingerprint is that of the column as it is stored. */
    public PathIndexFile(Path segment, String column, long fingerprint) {
        _file = pathOf(segment, column);
        _fingerprint = fingerprint;
    }

    public static Path folderOf(Path segment) {
        return segment.resolve(FOLDER);
    }

    public static Path pathOf(Path segment, String column) {
        return folderOf(segment).resolve(URLEncoder.encode(column, UTF_8) + ".idx");
    }

    /** Null if it is missing, stale, damaged or of another format. */
    public @Nullable PathIndex open() {
        try (FileChannel file = FileChannel.open(_file)) {
            ByteBuffer in = file.map(FileChannel.MapMode.READ_ONLY, 0, file.size());
            int end = in.limit() - Integer.BYTES;
            Preconditions.checkState(in.getInt() == MAGIC && in.getInt() == VERSION, "it has another format");
            Preconditions.checkState(in.getLong() == _fingerprint, "it is of other rows");
            CRC32C crc = new CRC32C();
            crc.update(in.duplicate().position(0).limit(end));
            Preconditions.checkState((int) crc.getValue() == in.getInt(end), "it is damaged");
            List<SealedPart> parts = new ArrayList<>();
            while (in.position() < end) {
                parts.add(new SealedPart(in));
            }
            return new PathIndex(parts);
        } catch (NoSuchFileException e) {
            return null;
        } catch (IOException | RuntimeException e) {
            LOGGER.warn("The path index {} is left unused until a reload builds it again: {}", _file, e.toString());
            return null;
        }
    }

    /**
     * Holds one part at a time.
     *
     * @param texts gives a row's JSON in UTF-8
     * @param consumed the index of the consuming segment, whose parts are kept as far as they are of these very rows
     */
    public void write(int rows, IntFunction<byte[]> texts, @Nullable GrowingIndex consumed) throws IOException {
        // What the old one holds may be gone from the rows, so it goes even if this fails.
        Files.deleteIfExists(_file);
        Path draft = Files.createDirectories(Objects.requireNonNull(_file.getParent()))
                .resolve(_file.getFileName() + ".tmp");
        CRC32C crc = new CRC32C();
        try (DataOutputStream out = new DataOutputStream(
                new CheckedOutputStream(new BufferedOutputStream(Files.newOutputStream(draft)), crc))) {
            out.write(ByteBuffer.allocate(HEADER_BYTES)
                    .putInt(MAGIC)
                    .putInt(VERSION)
                    .putLong(_fingerprint)
                    .array());
            Iterator<SealedPart> ready = (consumed == null ? List.<SealedPart>of() : consumed.seal()).iterator();
            for (int row = 0; row < rows; ) {
                SealedPart part = ready.hasNext() ? ready.next() : null;
                if (part == null || part.rows() > rows - row || !isOf(part, row, texts)) {
                    ready = Collections.emptyIterator();
                    part = build(row, rows, texts);
                }
                if (part.bytes().remaining() > MAX_BYTES - out.size()) {
                    break;
                }
                Channels.newChannel(out).write(part.bytes());
                row += part.rows();
            }
            out.writeInt((int) crc.getValue());
        }
        Files.move(draft, _file, StandardCopyOption.ATOMIC_MOVE);
    }

    private static boolean isOf(SealedPart part, int first, IntFunction<byte[]> texts) {
        RowDigest digest = new RowDigest();
        IntStream.range(first, first + part.rows()).mapToObj(texts).forEach(digest::add);
        return digest.value() == part.digest();
    }

    private static SealedPart build(int first, int rows, IntFunction<byte[]> texts) {
        OpenPart part = new OpenPart();
        for (int row = first; row < rows && !part.isFull(); row++) {
            part.add(texts.apply(row));
        }
        return part.seal();
    }
}
