package io.pinotconform.cli.command.option;

import io.pinotconform.cli.output.Console;
import io.pinotconform.cli.output.OutputFile;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The option that sends a command's result to a file. */
public final class OutputOptions {
    private static final Set<String> NEVER_WRITTEN = Set.of(
            "tsv", "xlsx", "xls", "parquet", "avro", "orc", "xml", "yaml", "html", "gz", "zst", "bz2", "xz", "lz4",
            "zip");

    @Option(
            names = {"-o", "--out", "--output"},
            paramLabel = "FILE",
            description = "The file to write, in place of standard output.")
    private @Nullable Path _file;

    public boolean isFile() {
        return _file != null;
    }

    /** The suffix never chooses the format, so a user who expected it to is told. */
    public void noteSuffix(Enum<?> format, Console console) {
        String written = format.name().toLowerCase(Locale.ROOT).replace('_', '-');
        String suffix = _file == null
                ? ""
                : StringUtils.substringAfterLast(String.valueOf(_file.getFileName()), ".")
                        .toLowerCase(Locale.ROOT);
        List<String> named = switch (suffix) {
            case "csv" -> List.of("csv");
            case "json" -> List.of("json", "json-array");
            case "jsonl", "ndjson" -> List.of("json");
            default -> List.of();
        };
        if (named.isEmpty() ? NEVER_WRITTEN.contains(suffix) : !named.contains(written)) {
            console.note("note: " + _file + " is written as " + written + ", though its name ends in ." + suffix + "."
                    + (named.isEmpty() ? "" : " To change that, give --format " + named.get(0) + "."));
        }
    }

    public void write(Console console, OutputFile.Content content) throws IOException {
        if (_file == null) {
            content.writeTo(console.out());
            console.out().flush();
        } else {
            OutputFile.write(_file, content);
        }
    }
}
