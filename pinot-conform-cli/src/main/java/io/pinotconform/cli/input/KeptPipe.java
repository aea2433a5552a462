package io.pinotconform.cli.input;

import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import org.apache.commons.io.input.CloseShieldInputStream;
import org.apache.commons.io.input.TeeInputStream;

/** A pipe that can be read again, by one reader at a time. It copies only what is read, so it may be endless. */
final class KeptPipe {
    private final InputStream _pipe;
    private final Path _copy;

    KeptPipe(InputStream pipe) throws IOException {
        _pipe = pipe;
        _copy = InputCopies.create();
    }

    InputStream fromStart() throws IOException {
        // Written in place, so that it stays readable by its owner alone.
        return new SequenceInputStream(
                Files.newInputStream(_copy),
                new TeeInputStream(
                        CloseShieldInputStream.wrap(_pipe),
                        Files.newOutputStream(_copy, StandardOpenOption.APPEND),
                        true));
    }
}
