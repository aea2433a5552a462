package io.pinotconform.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import io.pinotconform.testing.Json;
import io.pinotconform.testing.TestTable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.pinot.spi.data.Schema;

/** A log, one message a record, with the table that it goes into. */
record LogSet(TestTable table, List<byte[]> messages) {
    /** The size to which the measures with segments grow a set. */
    private static final int GROWN_MEGABYTES = 8;

    private static final String TABLE_SUFFIX = ".table.json";

    /** The sets in the folder that {@code conform.data} names, or else the generated ones. */
    static List<String> names() throws IOException {
        if (folder().isEmpty()) {
            return GeneratedLogs.NAMES;
        }
        try (Stream<Path> files = Files.list(Path.of(folder()))) {
            List<String> names = files.map(file -> file.getFileName().toString())
                    .filter(name -> name.endsWith(TABLE_SUFFIX))
                    .map(name -> name.substring(0, name.length() - TABLE_SUFFIX.length()))
                    .sorted()
                    .toList();
            if (names.isEmpty()) {
                throw new IOException(folder() + " holds no pair of NAME.jsonl and NAME" + TABLE_SUFFIX);
            }
            return names;
        }
    }

    static LogSet load(String name) throws IOException {
        if (GeneratedLogs.NAMES.contains(name)) {
            return GeneratedLogs.generate(name);
        }
        JsonNode table = Json.parse(Files.readString(Path.of(folder(), name + TABLE_SUFFIX)));
        Schema schema = Schema.fromString(table.path("schema").toString());
        return of(
                TestTable.of(schema, table.path("config"), table.path("ingestion")),
                Files.readAllLines(Path.of(folder(), name + ".jsonl")).stream());
    }

    static LogSet of(TestTable table, Stream<String> lines) {
        return new LogSet(
                table,
                lines.filter(line -> !line.isBlank())
                        .map(line -> line.getBytes(UTF_8))
                        .toList());
    }

    LogSet grown() throws IOException {
        return grown(GROWN_MEGABYTES);
    }

    LogSet grown(int megabytes) throws IOException {
        return new LogSet(table, GrownLogs.grow(messages, megabytes * 1_000_000L));
    }

    /** As JSON Lines. */
    String asFile() {
        return messages.stream()
                .map(message -> new String(message, UTF_8) + "\n")
                .collect(Collectors.joining());
    }

    private static String folder() {
        return System.getProperty("conform.data", "");
    }
}
