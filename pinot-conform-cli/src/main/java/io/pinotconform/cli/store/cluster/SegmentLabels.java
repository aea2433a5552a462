package io.pinotconform.cli.store.cluster;

import com.fasterxml.jackson.databind.JsonNode;
import io.pinotconform.cli.definition.JsonFiles;
import io.pinotconform.cli.failure.Failure;
import io.pinotconform.cli.store.Manifest;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.pinot.core.common.MinionConstants;
import org.apache.pinot.segment.spi.store.SegmentDirectoryPaths;

/**
 * A live table's manifest, kept in its segments so that it comes and goes with them. Each has a custom property, which
 * the controller copies to ZooKeeper: a JSON array of {@link Manifest.Input}, in Base64. This is a stored format.
 */
final class SegmentLabels {
    private static final String KEY = "pinotConformInputs";

    /** PurgeTask's scheduling throws on custom metadata that lacks this time. Zero says "never purged". */
    static final String PURGE_TIME = MinionConstants.PurgeTask.TASK_TYPE + MinionConstants.TASK_TIME_SUFFIX;

    private static final String NEVER_PURGED = "custom." + PURGE_TIME + " = 0\n";

    private SegmentLabels() {}

    /** Labels each segment with its input. The first one also carries the inputs that have no segment. */
    static void write(List<Manifest.Input> inputs, Path staging) throws IOException {
        List<Manifest.Input> label = new ArrayList<>();
        inputs.stream().filter(input -> input.segments().isEmpty()).forEach(label::add);
        for (Manifest.Input input : inputs) {
            for (Manifest.Segment segment : input.segments()) {
                label.add(withSegments(input, List.of(segment)));
                String value = Base64.getUrlEncoder()
                        .withoutPadding()
                        .encodeToString(JsonFiles.MAPPER.writeValueAsBytes(label));
                File metadata = SegmentDirectoryPaths.findMetadataFile(
                        staging.resolve(segment.name()).toFile());
                Files.writeString(
                        Objects.requireNonNull(metadata).toPath(),
                        "\ncustom." + KEY + " = " + value + "\n" + NEVER_PURGED,
                        StandardOpenOption.APPEND);
                label.clear();
            }
        }
    }

    /** The inputs of these segments, given the controller's metadata by segment name. */
    static List<Manifest.Input> inputs(List<String> segments, JsonNode metadata) {
        Map<Manifest.Input, List<Manifest.Segment>> found = new LinkedHashMap<>();
        for (String name : segments) {
            for (Manifest.Input input : read(name, metadata.path(name))) {
                // The name is the controller's: a task that rewrites a segment may keep its label and rename it.
                List<Manifest.Segment> all =
                        found.computeIfAbsent(withSegments(input, List.of()), key -> new ArrayList<>());
                input.segments().forEach(segment -> all.add(new Manifest.Segment(name, segment.rows())));
            }
        }
        return found.entrySet().stream()
                .map(entry -> withSegments(entry.getKey(), entry.getValue()))
                .toList();
    }

    /** Whether a merge task built the segment. It has no label then, whatever its rows came from. */
    static boolean isMerged(JsonNode metadata) {
        return metadata.path("custom.map")
                .asText("")
                .contains(MinionConstants.MergeRollupTask.SEGMENT_ZK_METADATA_MERGE_LEVEL_KEY);
    }

    private static List<Manifest.Input> read(String segment, JsonNode metadata) {
        try {
            JsonNode label = JsonFiles.MAPPER
                    .readTree(metadata.path("custom.map").asText(""))
                    .path(KEY);
            return label.isTextual()
                    ? List.of(JsonFiles.MAPPER.readValue(
                            Base64.getUrlDecoder().decode(label.asText()), Manifest.Input[].class))
                    : List.of(new Manifest.Input(segment, 0, "", List.of(new Manifest.Segment(segment, 0))));
        } catch (IOException | IllegalArgumentException e) {
            throw new Failure(
                    "The segment " + segment + " has a damaged " + KEY + " in its metadata. Delete the"
                            + " segment, and load its input again.",
                    e);
        }
    }

    private static Manifest.Input withSegments(Manifest.Input input, List<Manifest.Segment> segments) {
        return new Manifest.Input(input.file(), input.bytes(), input.sha256(), segments, input.source());
    }
}
