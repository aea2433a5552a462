package io.pinotconform.cli.load;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.commons.codec.digest.DigestUtils;
import org.apache.commons.io.function.IOConsumer;

/**
 * An input's accepted records, held on disk until it is known which of them to build: to the end of a stream, whose
 * content may turn out to be loaded already, or to the end of the load, when duplicates are left out.
 */
final class RecordSpool implements Closeable {
    private final Path _records;
    private final Path _keys;
    private final DataOutputStream _recordsOut;
    private final OutputStream _keysOut;
    private long _size;

    RecordSpool(Path folder) throws IOException {
        _records = Files.createTempFile(folder, "spool-", ".records");
        _keys = Files.createTempFile(folder, "spool-", ".keys");
        _recordsOut = new DataOutputStream(new BufferedOutputStream(Files.newOutputStream(_records)));
        _keysOut = new BufferedOutputStream(Files.newOutputStream(_keys));
    }

    void add(byte[] json) throws IOException {
        _recordsOut.writeInt(json.length);
        _recordsOut.write(json);
        _size++;
    }

    /** The primary key of the latest record. */
    void addKey(byte[] key) throws IOException {
        _keysOut.write(DigestUtils.sha256(key), 0, Duplicates.DIGEST_BYTES);
    }

    Held held() {
        return new Held(_records, _keys, _size);
    }

    @Override
    public void close() throws IOException {
        try (_keysOut) {
            _recordsOut.close();
        }
    }

    /** The files of a closed spool. */
    record Held(Path records, Path keys, long size) {
        /** Gives the records in their order, and deletes them. */
        void drain(IOConsumer<byte[]> consumer) throws IOException {
            try (DataInputStream in = new DataInputStream(new BufferedInputStream(Files.newInputStream(records)))) {
                for (long i = 0; i < size; i++) {
                    byte[] json = new byte[in.readInt()];
                    in.readFully(json);
                    consumer.accept(json);
                }
            }
            delete();
        }

        void delete() throws IOException {
            Files.delete(records);
            Files.delete(keys);
        }
    }
}
