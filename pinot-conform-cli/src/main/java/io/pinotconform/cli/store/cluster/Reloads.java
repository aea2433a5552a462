package io.pinotconform.cli.store.cluster;

import com.fasterxml.jackson.databind.JsonNode;
import io.pinotconform.cli.failure.Failure;
import io.pinotconform.cli.output.Console;
import java.util.function.BooleanSupplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.pinot.spi.config.table.TableType;

/** Reloads segments, and waits until every replica has done so. */
public record Reloads(LiveTable table, Console console) {
    /** The controller names the job only inside a message. */
    private static final Pattern JOB = Pattern.compile("(?:job id: |\"reloadJobId\":\")([\\w-]+)");

    /** Whether a server has a committed segment that lacks a column or an index. */
    public boolean isNeeded(TableType type) {
        return table.controller()
                .get("/segments/" + table.encodedName(type) + "/needReload")
                .path("needReload")
                .asBoolean();
    }

    /** Orders the reload of one half, and returns the wait for it. */
    public Runnable start(TableType type) {
        return start("/segments/" + table.encodedName(type) + "/reload", "the " + type + " segments", () -> false);
    }

    /** Makes each replica fetch the segment from the deep store, whatever it has and whatever it checks. */
    void reload(LiveSegment segment) {
        LiveSegments segments = new LiveSegments(table);
        start(
                        segments.path(segment) + "/reload?forceDownload=true",
                        "the segment " + segment.name(),
                        () -> segments.current(segment) == null)
                .run();
    }

    private Runnable start(String path, String what, BooleanSupplier isDeleted) {
        JsonNode answer = table.controller().postIfFound(path);
        if (answer == null) {
            // No running server has such a segment, and one that starts reads the definition and the CRC anew.
            return () -> {};
        }
        Matcher job = JOB.matcher(answer.path("status").asText());
        if (!job.find()) {
            throw new Failure("The controller started no job to reload " + what + " of " + table + ". Run this again.");
        }
        return () -> Waiting.until(
                () -> isDeleted.getAsBoolean() || isDone(job.group(1), what),
                "the servers to load " + what,
                "Check that each server of the table runs, and that its clock agrees with the controller's.",
                console);
    }

    private boolean isDone(String job, String what) {
        JsonNode status = table.controller().get("/segments/segmentReloadStatus/" + job);
        if (status.path("totalServerCallsFailed").asInt() == 0
                && status.path("successCount").asInt()
                        >= status.path("totalSegmentCount").asInt()) {
            return true;
        }
        if (status.path("failureCount").asInt() > 0) {
            throw new Failure("A server could not load " + what + " of " + table + ". Its log says why, and so does"
                    + " GET /segments/segmentReloadStatus/" + job + ". Correct that, and run this again.");
        }
        return false;
    }
}
