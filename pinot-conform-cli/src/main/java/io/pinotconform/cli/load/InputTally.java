package io.pinotconform.cli.load;

import io.pinotconform.cli.failure.Failure;
import io.pinotconform.cli.input.Input;
import io.pinotconform.cli.output.Console;
import io.pinotconform.cli.report.Counts;
import io.pinotconform.cli.report.Report;
import io.pinotconform.cli.store.Manifest;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/** The counts of one input. The reading thread updates them, and a shutdown hook may report them meanwhile. */
final class InputTally {
    final Input _input;
    final Map<String, Long> _misfits = new ConcurrentHashMap<>();
    final Queue<Report.Misfit> _firstMisfits = new ConcurrentLinkedQueue<>();
    final List<Future<Manifest.Segment>> _building = new ArrayList<>();
    Report.Status _status = Report.Status.NOT_LOADED;

    @Nullable
    Fingerprint _fingerprint;

    long _read;
    long _rejected;
    long _filtered;
    long _duplicates;
    long _repaired;
    long _cutStrings;
    /** Records on which a transform failed, and which {@code continueOnError} kept. */
    long _incomplete;
    /** The rows that the built segments say they have. */
    long _rows;

    InputTally(Input input) {
        _input = input;
    }

    String name() {
        return _input.name();
    }

    /** The input's name in a manifest, which is the same from any working folder. */
    String origin() {
        return _input.origin();
    }

    Fingerprint fingerprint() {
        return Objects.requireNonNull(_fingerprint);
    }

    Manifest.Input entry(List<Manifest.Segment> segments) {
        return new Manifest.Input(origin(), fingerprint().bytes(), fingerprint().sha256(), segments);
    }

    /** The records that are due to become rows. */
    long accepted() {
        return _read - _rejected - _filtered - _duplicates;
    }

    /** Fails unless the segments hold a row for each record that is not otherwise accounted for. */
    void checkRows(List<Manifest.Segment> segments) {
        _rows = segments.stream().mapToLong(Manifest.Segment::rows).sum();
        if (_rows != accepted()) {
            throw new Failure(
                    name() + ": " + Console.count(accepted(), "record") + " were accepted, but the segments hold "
                            + Console.count(_rows, "row") + ". Turn continueOnError off to see Pinot's error.");
        }
    }

    Report.FileReport report(boolean committed) {
        if (_status == Report.Status.SKIPPED) {
            return new Report.FileReport(name(), _status, Counts.NONE);
        }
        return new Report.FileReport(
                name(),
                committed ? Report.Status.LOADED : _status,
                new Counts(
                        _read,
                        committed ? _rows : 0,
                        _rejected,
                        _filtered,
                        _duplicates,
                        _repaired,
                        _cutStrings,
                        _misfits));
    }
}
