package io.pinotconform.cli.suggest;

import static io.pinotconform.cli.output.Console.count;

import io.pinotconform.cli.input.Input;
import io.pinotconform.cli.input.Records;
import io.pinotconform.cli.output.Console;
import io.pinotconform.cli.profile.Profile;
import io.pinotconform.cli.profile.Profiler;
import io.pinotconform.config.internal.BlockOptions;
import io.pinotconform.engine.internal.inspect.JsonRecords;
import io.pinotconform.engine.internal.inspect.RecordReshaper;
import java.io.IOException;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;

/** The shape of unknown inputs, found on a small first sample, and the profile of their reshaped records. */
public final class Survey {
    /** The shape is judged on at most this many inputs, evenly spread. */
    private static final int MAX_INPUTS = 64;

    private final Shape _shape;
    private final Profile _profile;
    private final Steering _steering;
    private final boolean _isPartial;

    Survey(Shape shape, Profile profile, Steering steering, boolean isPartial) {
        _isPartial = isPartial;
        _steering = steering;
        _shape = shape;
        _profile = profile;
    }

    /** Profiles up to {@code limit} records. Fails if there is none. */
    public static Survey of(List<Input> inputs, long limit, Steering steering, Console console) throws IOException {
        for (Input input : inputs) {
            input.keepForRereading();
        }
        int some = Math.min(inputs.size(), MAX_INPUTS);
        List<Input> spread = IntStream.range(0, some)
                .mapToObj(i -> inputs.get((int) ((long) i * inputs.size() / some)))
                .toList();
        Shape shape = new Shape();
        steering.drops().forEach(drop -> shape.addPath("fieldPathsToDrop", drop.toString(), "--drop names it"));
        EnvelopeFinder.Finding envelope = EnvelopeFinder.find(spread);
        if (envelope != null) {
            shape.split(envelope);
        }
        PackedValues.find(spread, limit, shape);

        // Only a broken record pays for a repair, so the profile is made with repairs, which are kept if any was made.
        Reading reading = new Reading(shape, true, steering);
        Sampler.Tally tally = reading.read(inputs, limit);
        if (reading._repaired > 0) {
            Input misread = OtherEncoding.firstAmong(List.copyOf(reading._repairedInputs), shape.config(false), limit);
            if (misread == null) {
                shape.repair(count(reading._repaired, "record") + " of the " + count(tally.taken(), "sampled record")
                        + " had to be repaired to be JSON, first at " + reading._firstRepair);
            } else {
                shape.warn(misread.name() + " seems not to be UTF-8, so nothing is repaired. Name its encoding, as in"
                        + " --encoding windows-1252.");
                reading = new Reading(shape, false, steering);
                tally = reading.read(inputs, limit);
            }
        }
        if (reading._lines > 0) {
            shape.readLines(
                    "the sample has " + count(reading._lines, "such line") + ", first at " + reading._firstLine);
        } else if (tally.stoppedEarly() && inputs.stream().anyMatch(Input::isJson)) {
            shape.readLines("the records after the sample may have some");
        }
        tally.report(shape.whyNotSplit() == null ? "" : " The array " + shape.whyNotSplit() + ".", console);
        reading._drops.warnings().forEach(shape::warn);
        return new Survey(shape, reading._profiler.finish(), steering, tally.stoppedEarly());
    }

    Shape shape() {
        return _shape;
    }

    Steering steering() {
        return _steering;
    }

    /** Whether the inputs have more records than the sample. */
    boolean isPartial() {
        return _isPartial;
    }

    Profile profile() {
        return _profile;
    }

    /** One pass over the sample, under one config. */
    private static final class Reading {
        private final BlockOptions _config;
        private final RecordReshaper _reshaper;
        private final SampleDrops _drops;
        private final Profiler _profiler = new Profiler();
        private final Set<Input> _repairedInputs = new LinkedHashSet<>();
        private long _repaired;
        private String _firstRepair = "";
        private long _lines;
        private String _firstLine = "";

        Reading(Shape shape, boolean repairs, Steering steering) {
            _drops = new SampleDrops(steering.drops(), shape);
            _config = shape.config(repairs);
            _reshaper = new RecordReshaper(_config);
        }

        Sampler.Tally read(List<Input> inputs, long limit) throws IOException {
            return Sampler.visit(inputs, input -> input.openWithoutTable(_config), limit, this::add);
        }

        private void add(Input input, Records at) throws IOException {
            if (at.problem() != null) {
                return;
            }
            if (at.isRepaired()) {
                _repairedInputs.add(input);
                if (_repaired++ == 0) {
                    _firstRepair = input.name() + ", line " + at.line();
                }
            }
            if (JsonRecords.isTextLine(at.json()) && _lines++ == 0) {
                _firstLine = input.name() + ", line " + at.line();
            }
            byte[] reshaped = _reshaper.reshape(at.json());
            // A record that cannot be reshaped may hold a dropped value in a string, where no pattern reaches.
            if (reshaped != null || !_config.hasSecrets()) {
                _profiler.add(
                        _drops.apply(at.json(), Objects.requireNonNullElse(reshaped, at.json())), input.hasTextCells());
            }
        }
    }
}
