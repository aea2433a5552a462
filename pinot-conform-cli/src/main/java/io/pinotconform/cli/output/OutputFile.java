package io.pinotconform.cli.output;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.pinotconform.cli.failure.Failure;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;

/** Writes a file whole or not at all, so that a failure leaves the earlier one. */
public final class OutputFile {
    public interface Content {
        void writeTo(Writer out) throws IOException;
    }

    private OutputFile() {}

    public static void write(Path file, Content content) throws IOException {
        if (Files.isDirectory(file) || !Files.isDirectory(file.toAbsolutePath().resolveSibling(""))) {
            throw new Failure("Cannot write " + file + ". Name a file in a folder that exists.");
        }
        if (Files.exists(file) && !Files.isRegularFile(file)) {
            // A pipe or a device must not be replaced.
            writeInPlace(file, content);
            return;
        }
        Path target = Files.exists(file) ? file.toRealPath() : file;
        Path partial = target.resolveSibling(
                "." + target.getFileName() + "." + ProcessHandle.current().pid());
        try {
            writeInPlace(partial, content);
            Files.move(partial, target, StandardCopyOption.ATOMIC_MOVE);
        } finally {
            Files.deleteIfExists(partial);
        }
    }

    private static void writeInPlace(Path file, Content content) throws IOException {
        // Unlike the writer of Files, this one does not fail on half a surrogate pair.
        try (Writer out = new BufferedWriter(new OutputStreamWriter(Files.newOutputStream(file), UTF_8))) {
            content.writeTo(out);
        }
    }
}
