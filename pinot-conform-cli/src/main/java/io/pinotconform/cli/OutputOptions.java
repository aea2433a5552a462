package io.pinotconform.cli;

import io.pinotconform.cli.output.Console;
import io.pinotconform.cli.output.OutputFile;
import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The option that sends a command's result to a file. */
final class OutputOptions {
    @Option(
            names = {"-o", "--out", "--output"},
            paramLabel = "FILE",
            description = "The file to write, in place of standard output.")
    private @Nullable Path _file;

    boolean isFile() {
        return _file != null;
    }

    void write(Console console, OutputFile.Content content) throws IOException {
        if (_file == null) {
            content.writeTo(console.out());
            console.out().flush();
        } else {
            OutputFile.write(_file, content);
        }
    }
}
