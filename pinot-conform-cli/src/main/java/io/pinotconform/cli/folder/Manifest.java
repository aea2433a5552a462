package io.pinotconform.cli.folder;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.pinotconform.cli.definition.JsonFiles;
import io.pinotconform.cli.output.Failure;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The content of {@code manifest.json}: what a table folder holds, in load order. This is a stored format. Members may
 * be added; any other change takes a new {@code formatVersion}, and the old one must still be read.
 */
public record Manifest(int formatVersion, List<Input> inputs) {
    public static final int FORMAT_VERSION = 1;

    /**
     * A loaded file, known by the length and the SHA-256 of its content.
     *
     * @param source the {@code --source} of its load
     */
    @JsonInclude(JsonInclude.Include.NON_NULL)
    public record Input(
            String file,
            long bytes,
            String sha256,
            List<Segment> segments,
            @Nullable String source) {
        public Input(String file, long bytes, String sha256, List<Segment> segments) {
            this(file, bytes, sha256, segments, null);
        }
    }

    public record Segment(String name, int rows) {}

    static Manifest read(Path file) throws IOException {
        ObjectNode json = JsonFiles.read(file);
        if (json.path("formatVersion").asInt() > FORMAT_VERSION) {
            throw new Failure(file + " was written by a later pinot-conform. Use that release to open it.");
        }
        if (json.path("formatVersion").asInt() < 1 || !json.path("inputs").isArray()) {
            throw new Failure(file + " was not written by 'pinot-conform load'. Use another folder.");
        }
        if (!json.path("inputs").valueStream().allMatch(Manifest::isWhole)) {
            throw new Failure(file + " is damaged: an input lacks its sha256 or its segments. Put it back from a copy,"
                    + " or load the inputs into a new folder.");
        }
        return JsonFiles.MAPPER.treeToValue(json, Manifest.class);
    }

    private static boolean isWhole(JsonNode input) {
        return input.path("sha256").isTextual()
                && input.path("segments").isArray()
                && input.path("segments")
                        .valueStream()
                        .allMatch(segment -> segment.path("name").isTextual());
    }

    List<Segment> segments() {
        return segmentsOf(inputs);
    }

    public static List<String> segmentNames(List<Input> inputs) {
        return segmentsOf(inputs).stream().map(Segment::name).toList();
    }

    private static List<Segment> segmentsOf(List<Input> inputs) {
        return inputs.stream().flatMap(input -> input.segments().stream()).toList();
    }
}
