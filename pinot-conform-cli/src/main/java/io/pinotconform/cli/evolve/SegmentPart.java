package io.pinotconform.cli.evolve;

import io.pinotconform.cli.segment.RowSpool;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.pinot.spi.data.Schema;
import org.apache.pinot.spi.data.readers.RecordReader;

/** Consecutive rewritten rows that are to become one segment. They and their digests wait on disk. */
final class SegmentPart implements Closeable {
    private final int _firstRow;
    private final RowSpool _rows;
    private final Path _digestFile;
    private final DataOutputStream _digests;
    private int _count;
    private long _bytes;

    /** {@code firstRow} is the index in the old segment. */
    SegmentPart(Schema schema, Path work, int firstRow) throws IOException {
        Path folder = Files.createDirectory(work.resolve("rows-from-" + firstRow));
        _firstRow = firstRow;
        _rows = new RowSpool(schema, folder);
        _digestFile = folder.resolve("digests");
        _digests = new DataOutputStream(new BufferedOutputStream(Files.newOutputStream(_digestFile)));
    }

    void add(RowFinisher.Finished row) throws IOException {
        _digests.writeLong(row.digest());
        _rows.add(row.row());
        _bytes += row.bytes();
        _count++;
    }

    /** Releases the files that take rows. */
    void finish() throws IOException {
        _digests.close();
        _rows.finish();
    }

    int firstRow() {
        return _firstRow;
    }

    int count() {
        return _count;
    }

    /** Of the rows' JSON. */
    long bytes() {
        return _bytes;
    }

    RecordReader rows() throws IOException {
        return _rows.read();
    }

    /** One long for each row. */
    DataInputStream digests() throws IOException {
        _digests.close();
        return new DataInputStream(new BufferedInputStream(Files.newInputStream(_digestFile)));
    }

    @Override
    public void close() throws IOException {
        try (_rows) {
            _digests.close();
        }
    }
}
