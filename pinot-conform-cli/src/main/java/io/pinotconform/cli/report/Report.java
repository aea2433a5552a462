package io.pinotconform.cli.report;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.pinotconform.cli.output.OutputFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;
import org.apache.pinot.spi.utils.JsonUtils;
import org.jspecify.annotations.Nullable;

/**
 * The account of one load. Programs read its JSON, so members may be added but not changed.
 *
 * @param destination a folder, or a controller's URL without credentials
 * @param error why the load failed, or null if it succeeded
 * @param firstRejects the first {@link #SHOWN_REJECTS} at most
 * @param firstMisfits for the page alone, since the JSON may be sent elsewhere
 */
public record Report(
        String table,
        String destination,
        Instant startedAt,
        Duration took,
        @Nullable String error,
        int segments,
        List<FileReport> files,
        List<RejectReport> firstRejects,
        List<Misfit> firstMisfits) {
    public static final int SHOWN_REJECTS = 20;
    public static final int SHOWN_MISFITS = 3;

    private static final String JSON_FILE = "report.json";
    private static final String PAGE_FILE = "report.html";

    /** What became of an input. */
    public enum Status {
        LOADED,
        /** Its content is in the table already. */
        SKIPPED,
        /** The load failed on this input. */
        FAILED,
        /** The load failed elsewhere, so this input is not in the table either. */
        NOT_LOADED
    }

    public record FileReport(String file, Status status, Counts counts) {}

    /** Without the record's text, which is in rejects.jsonl alone. */
    public record RejectReport(String file, long line, String reason) {}

    /** A value that did not fit its column. The page shows {@link #SHOWN_MISFITS} for each column. */
    public record Misfit(String column, String file, long line, String value) {}

    public boolean succeeded() {
        return error == null;
    }

    public Counts total() {
        return files.stream().map(FileReport::counts).reduce(Counts.NONE, Counts::plus);
    }

    public ObjectNode toJson() {
        ObjectNode json = JsonUtils.newObjectNode()
                .put("status", succeeded() ? "succeeded" : "failed")
                .put("error", error)
                .put("table", table)
                .put("destination", destination)
                .put("startedAt", startedAt.truncatedTo(ChronoUnit.SECONDS).toString())
                .put("seconds", took.toMillis() / 1000.0)
                .put("segments", segments);
        json.setAll((ObjectNode) JsonUtils.objectToJsonNode(total()));
        ArrayNode perFile = json.putArray("files");
        for (FileReport file : files) {
            perFile.addObject()
                    .put("file", file.file())
                    .put("status", file.status().name().toLowerCase(Locale.ROOT))
                    .setAll((ObjectNode) JsonUtils.objectToJsonNode(file.counts()));
        }
        json.set("firstRejects", JsonUtils.objectToJsonNode(firstRejects));
        return json;
    }

    /** Removes an earlier load's report, which must not pass for that of a load that dies or cannot write its own. */
    public static void remove(Path folder) throws IOException {
        for (String name : List.of(JSON_FILE, PAGE_FILE)) {
            if (Files.isRegularFile(folder.resolve(name))) {
                Files.delete(folder.resolve(name));
            }
        }
    }

    /** Replaces report.json and report.html in the folder. */
    public void write(Path folder) throws IOException {
        Files.createDirectories(folder);
        try {
            OutputFile.write(folder.resolve(JSON_FILE), out -> out.write(toJson().toPrettyString() + "\n"));
        } catch (IOException | RuntimeException | Error e) {
            remove(folder);
            throw e;
        }
        OutputFile.write(folder.resolve(PAGE_FILE), out -> ReportPage.write(this, out));
    }
}
