package io.pinotconform.cli.load;

import io.pinotconform.cli.definition.TableDefinition;
import io.pinotconform.cli.failure.Failure;
import io.pinotconform.cli.input.Input;
import io.pinotconform.cli.report.Report;
import io.pinotconform.cli.store.Manifest;
import io.pinotconform.engine.ConformPlan;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Takes inputs to a destination, all of them or none. It serves one load. */
final class Loader implements Closeable {
    private final Destination _destination;
    private final RecordPrecheck _precheck;
    private final RejectLog _rejects;
    private final Progress _progress;
    private final LoadSettings.@Nullable Keep _dedupe;
    private final InputScreener _screener;
    private final RepeatedInputs _repeats;
    private final BuilderPool _builders;
    private final Map<InputTally, RecordSpool.Held> _spools = new LinkedHashMap<>();

    Loader(
            TableDefinition definition,
            Destination destination,
            LoadSettings settings,
            RecordPrecheck precheck,
            RejectLog rejects,
            Progress progress) {
        ConformPlan plan = definition.plan();
        _destination = destination;
        _precheck = precheck;
        _rejects = rejects;
        _progress = progress;
        _dedupe = settings.dedupe();
        _screener = new InputScreener(plan, precheck, rejects, progress);
        _repeats = new RepeatedInputs(destination, progress::note);
        _builders = new BuilderPool(definition, plan, destination, settings.sizing());
    }

    /** Builds the segments and gives them to the destination, which then has only to commit. */
    void stage(List<InputTally> tallies) throws IOException {
        List<InputTally> taken = new ArrayList<>();
        for (InputTally tally : tallies) {
            tally._status = Report.Status.FAILED;
            boolean isNew = read(tally);
            tally._status = isNew ? Report.Status.NOT_LOADED : Report.Status.SKIPPED;
            if (isNew) {
                taken.add(tally);
            }
            if (isNew && tally.accepted() > 0) {
                _repeats.add(tally.entry(List.of()));
            }
            _progress.finished(tally._input);
        }
        _rejects.check(taken.stream().mapToLong(tally -> tally._read).sum());
        _progress.building();
        if (_dedupe != null) {
            buildWithoutDuplicates(_dedupe);
        }
        _builders.flush();
        for (InputTally tally : taken) {
            List<Manifest.Segment> segments = _builders.segmentsOf(tally);
            tally.checkRows(segments);
            // An input of only duplicates counts as loaded, or else a later load would store its records.
            if (tally._rows + tally._duplicates > 0) {
                _destination.add(tally.entry(segments));
            }
        }
    }

    /** False if the table has the input's content already. */
    private boolean read(InputTally tally) throws IOException {
        Input input = tally._input;
        if (input.file() == null) {
            return readStream(tally);
        }
        Fingerprint content = Fingerprint.of(input, input.partition());
        tally._fingerprint = content;
        if (_repeats.has(tally.name(), content) || _repeats.hasWithoutPartition(input)) {
            return false;
        }
        _repeats.checkGrowth(input, input.partition(), content);
        if (_dedupe == null) {
            _screener.read(tally, (json, row) -> _builders.add(tally, json, _precheck.isFinished(row) ? row : null));
            _builders.flush();
        } else {
            _spools.put(tally, hold(tally));
        }
        if (!Fingerprint.of(input, input.partition()).equals(content)) {
            throw new Failure(input.name() + " changed while it was read. Load a copy, or wait until it is done.");
        }
        return true;
    }

    private boolean readStream(InputTally tally) throws IOException {
        RejectLog.Mark before = _rejects.mark();
        RecordSpool.Held spool = hold(tally);
        if (_repeats.has(tally.name(), tally.fingerprint())) {
            _rejects.reset(before);
            spool.delete();
            return false;
        }
        if (_dedupe == null) {
            spool.drain(json -> _builders.add(tally, json, null));
        } else {
            _spools.put(tally, spool);
        }
        return true;
    }

    private RecordSpool.Held hold(InputTally tally) throws IOException {
        try (RecordSpool spool = new RecordSpool(_destination.spoolFolder())) {
            _screener.read(tally, (json, row) -> {
                spool.add(json);
                if (_dedupe != null) {
                    spool.addKey(_precheck.keyOf(row));
                }
            });
            return spool.held();
        }
    }

    private void buildWithoutDuplicates(LoadSettings.Keep keep) throws IOException {
        try (Duplicates duplicates = new Duplicates(keep, _spools.values(), _destination.spoolFolder())) {
            for (Map.Entry<InputTally, RecordSpool.Held> spool : _spools.entrySet()) {
                InputTally tally = spool.getKey();
                spool.getValue().drain(json -> {
                    if (duplicates.isNextDuplicate()) {
                        tally._duplicates++;
                    } else {
                        _builders.add(tally, json, null);
                    }
                });
            }
        }
    }

    /** Stops the builders and removes the working files. A shutdown hook calls it. */
    void abandon() {
        _destination.abandon();
        _builders.abandon();
        _destination.abandon();
    }

    @Override
    public void close() throws IOException {
        _builders.close();
    }
}
