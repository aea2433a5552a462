package io.pinotconform.cli.failure;

import com.google.common.base.Throwables;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.NoSuchFileException;

/** A data or run failure. Its message is for the user, and is all that is printed. */
public final class Failure extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public Failure(String message) {
        super(message);
    }

    public Failure(String message, Throwable cause) {
        super(message, cause);
    }

    /** Words for an exception from a library: those of its first cause. */
    public static String reason(Throwable thrown) {
        Throwable root = Throwables.getRootCause(thrown);
        if (root instanceof NoSuchFileException) {
            return root.getMessage() + ": no such file";
        }
        if (root instanceof AccessDeniedException) {
            return root.getMessage() + ": permission denied";
        }
        if (root instanceof FileAlreadyExistsException) {
            return root.getMessage() + ": a file is in the way";
        }
        if (root instanceof InternalError && String.valueOf(root.getMessage()).contains("unsafe memory access")) {
            return "A memory-mapped file could not be written or read. Check that the disk is not full.";
        }
        return root.getMessage() == null || root instanceof Error ? root.toString() : root.getMessage();
    }
}
