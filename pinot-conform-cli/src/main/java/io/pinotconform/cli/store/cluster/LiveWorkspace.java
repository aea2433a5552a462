package io.pinotconform.cli.store.cluster;

import io.pinotconform.cli.failure.Failure;
import io.pinotconform.cli.store.LoadLock;
import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import org.apache.commons.codec.digest.DigestUtils;
import org.apache.commons.io.FileUtils;

/** An empty folder for one change to a live table. It locks out this user's other runs on this machine. */
public final class LiveWorkspace implements Closeable {
    private final Path _staging;
    private final FileChannel _lock;

    public LiveWorkspace(LiveTable table) throws IOException {
        Path folder = privateFolder(table);
        _staging = folder.resolve("staging");
        _lock = LoadLock.take(folder.resolve("lock"), table.toString());
        try {
            // A run that was killed leaves this behind.
            FileUtils.deleteDirectory(_staging.toFile());
            Files.createDirectory(_staging);
        } catch (IOException | RuntimeException | Error e) {
            close();
            throw e;
        }
    }

    /** A temporary folder that the next run on this table by this user finds again. */
    private static Path privateFolder(LiveTable table) throws IOException {
        Path fresh = Files.createTempDirectory("pinot-conform-");
        Object user = Files.getOwner(fresh);
        Path folder = fresh.resolveSibling(
                "pinot-conform-" + DigestUtils.sha256Hex(user + " " + table).substring(0, 16));
        if (!Files.exists(folder, LinkOption.NOFOLLOW_LINKS)) {
            return Files.move(fresh, folder);
        }
        Files.delete(fresh);
        if (!Files.getOwner(folder, LinkOption.NOFOLLOW_LINKS).equals(user)) {
            throw new Failure(folder + " belongs to another user. Choose another temporary folder, as in"
                    + " JAVA_OPTS=-Djava.io.tmpdir=DIR.");
        }
        return folder;
    }

    public Path folder() {
        return _staging;
    }

    @Override
    public void close() throws IOException {
        try (_lock) {
            FileUtils.deleteQuietly(_staging.toFile());
        }
    }
}
