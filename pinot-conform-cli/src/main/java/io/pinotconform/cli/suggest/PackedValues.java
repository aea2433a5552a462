package io.pinotconform.cli.suggest;

import static io.pinotconform.cli.output.Console.percent;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.pinotconform.cli.input.Input;
import io.pinotconform.cli.profile.Kind;
import io.pinotconform.cli.profile.PathStats;
import io.pinotconform.cli.profile.Profile;
import io.pinotconform.cli.profile.Profiler;
import io.pinotconform.config.internal.BlockOptions;
import io.pinotconform.engine.internal.inspect.RecordReshaper;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.ToLongFunction;
import org.apache.pinot.spi.utils.JsonUtils;

/**
 * Finds objects that are packed as JSON in a string or as key-value arrays. Each likely path is tried on the engine,
 * and kept if enough of its values became objects.
 */
final class PackedValues {
    private static final int MAX_RECORDS = 2_000;

    /** The sample is held in memory. Records past this many bytes are left out. */
    private static final int MAX_BYTES = 8 << 20;

    /** An unpacked object can hold packed values in its turn. */
    private static final int MAX_LEVELS = 4;

    /** Unpacking costs every record time, which is not worth it for a few. */
    private static final double SHARE_OF_RECORDS = 0.05;

    private static final double SHARE_OF_VALUES = 0.1;

    /** {@code likely} counts the values that may be packed, and {@code left} those that unpacking makes fewer. */
    private record Packing(
            String option, String what, ToLongFunction<PathStats> likely, ToLongFunction<PathStats> left) {}

    private static final Packing STRINGS = new Packing(
            "fieldPathsToParse",
            "JSON objects in strings",
            stats -> stats.values().bracedTexts(),
            stats -> stats.values().count(Kind.TEXT));

    private static final List<Packing> PACKINGS = List.of(
            STRINGS,
            new Packing(
                    "keyValueArrays",
                    "arrays of key-value pairs",
                    stats -> stats.elements().count(Kind.OBJECT),
                    stats -> stats.values().count(Kind.ARRAY) - stats.emptyArrays()));

    private record Trial(Packing packing, String path) {
        ObjectNode addTo(ObjectNode options) {
            options.withArrayProperty(packing.option()).add(path);
            return options;
        }
    }

    private final List<byte[]> _records = new ArrayList<>();
    private final Set<Trial> _tried = new HashSet<>();
    private long _bytes;

    private PackedValues() {}

    /** Adds what it finds to the shape, by which it also splits the inputs. */
    static void find(List<Input> inputs, long limit, Shape shape) throws IOException {
        PackedValues sample = new PackedValues();
        BlockOptions config = shape.config(true);
        Sampler.visit(inputs, input -> input.openWithoutTable(config), Math.min(limit, MAX_RECORDS), (input, at) -> {
            if (at.problem() == null && sample._bytes < MAX_BYTES) {
                sample._records.add(at.json());
                sample._bytes += at.json().length;
            }
        });
        int levels = 0;
        while (levels < MAX_LEVELS && sample.unpackLevel(shape)) {
            levels++;
        }
        if (!config.fieldPathsToDrop().isEmpty()) {
            sample.parseForDrops(shape);
        }
    }

    /**
     * A dropped value must not stay in a string because few strings are JSON. A container can write JSON at any time,
     * so its log needs none in the sample.
     */
    private void parseForDrops(Shape shape) throws IOException {
        BlockOptions config = shape.config(true);
        profile(shape.options()).paths().forEach((path, stats) -> {
            Trial trial = new Trial(STRINGS, path);
            if ((path.equals("log") ? STRINGS.left() : STRINGS.likely()).applyAsLong(stats) > 0
                    && config.fieldPathsToDrop().stream().anyMatch(drop -> drop.reaches(path))
                    && !config.drops(path)
                    && !shape.hasPath(STRINGS.option(), path)
                    && Shape.isValid(trial.addTo(shape.options()))) {
                shape.addPath(STRINGS.option(), path, "its strings may hold JSON, which --drop must reach into");
            }
        });
    }

    /** Returns whether it found any. */
    private boolean unpackLevel(Shape shape) throws IOException {
        ObjectNode options = shape.options();
        Profile before = profile(options);
        List<Trial> trials = new ArrayList<>();
        before.paths().forEach((path, stats) -> {
            for (Packing packing : PACKINGS) {
                Trial trial = new Trial(packing, path);
                if (isEnough(packing.likely().applyAsLong(stats), stats)
                        && _tried.add(trial)
                        && Shape.isValid(trial.addTo(JsonUtils.newObjectNode()))) {
                    trials.add(trial);
                    trial.addTo(options);
                }
            }
        });
        if (trials.isEmpty() || !Shape.isValid(options)) {
            return false;
        }
        Profile after = profile(options);
        boolean found = false;
        for (Trial trial : trials) {
            PathStats was = Objects.requireNonNull(before.paths().get(trial.path()));
            PathStats is = after.paths().getOrDefault(trial.path(), was);
            Packing packing = trial.packing();
            long unpacked = packing.left().applyAsLong(was) - packing.left().applyAsLong(is);
            if (isEnough(unpacked, was)) {
                found = true;
                shape.addPath(
                        packing.option(),
                        trial.path(),
                        percent((double) unpacked / was.values().count()) + " of its values are " + packing.what()
                                + ", which become objects");
            }
        }
        return found;
    }

    private boolean isEnough(long values, PathStats among) {
        return values > 0
                && values >= _records.size() * SHARE_OF_RECORDS
                && values >= (among.values().count() - among.emptyArrays()) * SHARE_OF_VALUES;
    }

    private Profile profile(ObjectNode options) throws IOException {
        RecordReshaper reshaper = new RecordReshaper(BlockOptions.parse(options));
        Profiler profiler = new Profiler();
        for (byte[] record : _records) {
            profiler.add(Objects.requireNonNullElse(reshaper.reshape(record), record), false);
        }
        return profiler.finish();
    }
}
