package io.pinotconform.cli.store;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.pinotconform.cli.definition.JsonFiles;
import io.pinotconform.cli.definition.TableDefinition;
import io.pinotconform.cli.failure.Failure;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The content of {@code manifest.json}: what a table folder holds, in load order. This is a stored format. Members may
 * be added; any other change takes a new {@code formatVersion}, and the old one must still be read.
 *
 * @param definitionChanges how often the schema or the table config was replaced, by which a reader sees that it was
 * @param removedColumns those that a checked change took out of the schema, and that a rewrite may therefore leave out
 * @param definition the table's schema and config while their two files are being replaced, and otherwise null
 */
@JsonInclude(JsonInclude.Include.NON_DEFAULT)
public record Manifest(
        int formatVersion,
        @JsonInclude List<Input> inputs,
        int definitionChanges,

        @JsonInclude(JsonInclude.Include.NON_EMPTY) @JsonSetter(nulls = Nulls.AS_EMPTY)
        List<String> removedColumns,

        @Nullable Definition definition) {
    private static final int FORMAT_VERSION = 1;
    /** That of a manifest with a definition. A release that would take the two files for the table's refuses it. */
    private static final int CHANGING_VERSION = 2;

    public static final Manifest EMPTY = new Manifest(FORMAT_VERSION, List.of(), 0, List.of(), null);

    public record Definition(ObjectNode schema, ObjectNode table) {}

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

    public static Manifest read(Path file) throws IOException {
        ObjectNode json = JsonFiles.read(file);
        if (json.path("formatVersion").asInt() > CHANGING_VERSION) {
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

    public Manifest withInputs(List<Input> next) {
        return new Manifest(formatVersion, List.copyOf(next), definitionChanges, removedColumns, definition);
    }

    public Manifest withDefinition(TableDefinition next, Set<String> removed) {
        return new Manifest(
                CHANGING_VERSION,
                inputs,
                definitionChanges + 1,
                List.copyOf(removed),
                new Definition(next.schemaJson(), next.tableJson()));
    }

    /** For when both files hold the definition. */
    public Manifest withoutDefinition() {
        return new Manifest(FORMAT_VERSION, inputs, definitionChanges, removedColumns, null);
    }

    /** The new segments take the old one's place in the load order. */
    public Manifest replacing(Segment old, List<Segment> next) {
        return withInputs(inputs.stream()
                .map(input -> new Input(
                        input.file(),
                        input.bytes(),
                        input.sha256(),
                        input.segments().stream()
                                .flatMap(segment -> segment.equals(old) ? next.stream() : Stream.of(segment))
                                .toList(),
                        input.source()))
                .toList());
    }

    public List<Segment> segments() {
        return segmentsOf(inputs);
    }

    public static List<String> segmentNames(List<Input> inputs) {
        return segmentsOf(inputs).stream().map(Segment::name).toList();
    }

    private static List<Segment> segmentsOf(List<Input> inputs) {
        return inputs.stream().flatMap(input -> input.segments().stream()).toList();
    }
}
