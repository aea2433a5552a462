package io.pinotconform.cli.load;

import io.pinotconform.cli.definition.TableDefinition;
import io.pinotconform.cli.folder.Manifest;
import io.pinotconform.cli.output.Failure;
import io.pinotconform.cli.report.Report;
import io.pinotconform.engine.ConformPlan;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Takes inputs to a destination, all of them or none. It serves one load. */
final class Loader implements Closeable {
    private final Destination _destination;
    private final Screen _screen;
    private final RejectLog _rejects;
    private final Progress _progress;
    private final Duplicates.@Nullable Keep _dedupe;
    private final InputScreener _intake;
    private final RepeatedInputs _history;
    private final BuilderPool _builders;
    private final Map<InputTally, RecordSpool.Held> _backlogs = new LinkedHashMap<>();

    Loader(
            TableDefinition definition,
            Destination destination,
            LoadOptions options,
            Screen screen,
            RejectLog rejects,
            Progress progress) {
        ConformPlan plan = definition.plan();
        _destination = destination;
        _screen = screen;
        _rejects = rejects;
        _progress = progress;
        _dedupe = options.dedupe();
        _intake = new InputScreener(plan, screen, rejects, progress);
        _history = new RepeatedInputs(destination, progress::note);
        _builders = new BuilderPool(definition, plan, destination, options.sizing());
    }

    /** Builds the segments and gives them to the destination, which then has only to commit. */
    void stage(List<InputTally> accounts) throws IOException {
        List<InputTally> taken = new ArrayList<>();
        for (InputTally account : accounts) {
            account._status = Report.Status.FAILED;
            boolean isNew = read(account);
            account._status = isNew ? Report.Status.NOT_LOADED : Report.Status.SKIPPED;
            if (isNew) {
                taken.add(account);
            }
            if (isNew && account.accepted() > 0) {
                _history.add(account.entry(List.of()));
            }
            _progress.finished(account._input);
        }
        _rejects.check(taken.stream().mapToLong(account -> account._read).sum());
        _progress.building();
        if (_dedupe != null) {
            buildWithoutDuplicates(_dedupe);
        }
        _builders.flush();
        for (InputTally account : taken) {
            List<Manifest.Segment> segments = _builders.segmentsOf(account);
            account.settle(segments);
            // An input of nothing but duplicates is loaded too: alone in a later load, its records would win.
            if (account._rows + account._duplicates > 0) {
                _destination.add(account.entry(segments));
            }
        }
    }

    /** False if the table has the input's content already. */
    private boolean read(InputTally account) throws IOException {
        Path file = account._input.file();
        if (file == null) {
            return readStream(account);
        }
        Fingerprint content = Fingerprint.of(file);
        account._content = content;
        if (_history.has(account.name(), content)) {
            return false;
        }
        _history.checkGrowth(file, account.origin(), content);
        if (_dedupe == null) {
            _intake.read(account, (json, row) -> _builders.add(account, json));
            _builders.flush();
        } else {
            _backlogs.put(account, hold(account));
        }
        if (!Fingerprint.of(file).equals(content)) {
            throw new Failure(file + " changed while it was read. Load a copy, or wait until it is done.");
        }
        return true;
    }

    private boolean readStream(InputTally account) throws IOException {
        RejectLog.Mark before = _rejects.mark();
        RecordSpool.Held backlog = hold(account);
        if (_history.has(account.name(), account.content())) {
            _rejects.reset(before);
            backlog.delete();
            return false;
        }
        if (_dedupe == null) {
            backlog.drain(json -> _builders.add(account, json));
        } else {
            _backlogs.put(account, backlog);
        }
        return true;
    }

    private RecordSpool.Held hold(InputTally account) throws IOException {
        try (RecordSpool backlog = new RecordSpool(_destination.spoolFolder())) {
            _intake.read(account, (json, row) -> {
                backlog.add(json);
                if (_dedupe != null) {
                    backlog.addKey(_screen.keyOf(row));
                }
            });
            return backlog.held();
        }
    }

    private void buildWithoutDuplicates(Duplicates.Keep keep) throws IOException {
        try (Duplicates duplicates = new Duplicates(keep, _backlogs.values(), _destination.spoolFolder())) {
            for (Map.Entry<InputTally, RecordSpool.Held> backlog : _backlogs.entrySet()) {
                InputTally account = backlog.getKey();
                backlog.getValue().drain(json -> {
                    if (duplicates.isNextDuplicate()) {
                        account._duplicates++;
                    } else {
                        _builders.add(account, json);
                    }
                });
            }
        }
    }

    /** For another thread, as the process ends. */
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
