package io.pinotconform.cli.store;

import io.pinotconform.cli.failure.Failure;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;

/** Lets one load at a time write to a table. The system frees the lock of a process that was killed. */
public final class LoadLock {
    private LoadLock() {}

    /** Closing the result frees the lock. */
    public static FileChannel take(Path file, String table) throws IOException {
        FileChannel channel = FileChannel.open(file, StandardOpenOption.CREATE, StandardOpenOption.WRITE);
        if (!tryLock(channel)) {
            channel.close();
            throw new Failure("Another load is writing to " + table + ". Run this one when it has ended.");
        }
        return channel;
    }

    private static boolean tryLock(FileChannel channel) throws IOException {
        try {
            return channel.tryLock() != null;
        } catch (OverlappingFileLockException e) {
            return false;
        }
    }
}
