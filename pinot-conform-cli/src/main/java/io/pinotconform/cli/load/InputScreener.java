package io.pinotconform.cli.load;

import io.pinotconform.cli.input.Problem;
import io.pinotconform.cli.input.Records;
import io.pinotconform.cli.output.Console;
import io.pinotconform.cli.report.Report;
import io.pinotconform.engine.ConformPlan;
import io.pinotconform.engine.internal.inspect.JsonRecords;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.util.HexFormat;
import org.apache.commons.codec.digest.DigestUtils;
import org.apache.pinot.spi.data.readers.GenericRow;
import org.jspecify.annotations.Nullable;

/** Reads inputs, and gives each record exactly one fate: rejected, filtered or accepted. */
final class InputScreener {
    /** Takes an accepted record, with the row that it will become. */
    interface Sink {
        void accept(byte[] json, GenericRow row) throws IOException;
    }

    private final ConformPlan _plan;
    private final RecordPrecheck _precheck;
    private final RejectLog _rejects;
    private final Progress _progress;
    private final MisfitValues _misfitValues;

    InputScreener(ConformPlan plan, RecordPrecheck precheck, RejectLog rejects, Progress progress) {
        _plan = plan;
        _precheck = precheck;
        _rejects = rejects;
        _progress = progress;
        _misfitValues = new MisfitValues(plan.roles());
    }

    /** A stream has no fingerprint yet. It gets that of its records, written as JSON Lines. */
    void read(InputTally tally, Sink sink) throws IOException {
        MessageDigest digest = tally._fingerprint == null ? DigestUtils.getSha256Digest() : null;
        long bytes = 0;
        long textLines = 0;
        try (Records records = tally._input.open(_plan)) {
            while (records.next()) {
                tally._read++;
                tally._repaired += records.isRepaired() ? 1 : 0;
                textLines += JsonRecords.isTextLine(records.json()) ? 1 : 0;
                Problem problem = records.problem();
                byte[] text = problem == null ? records.json() : problem.raw().getBytes(StandardCharsets.UTF_8);
                if (digest != null) {
                    digest.update(text);
                    digest.update((byte) '\n');
                    bytes += text.length + 1;
                }
                if (problem == null) {
                    problem = take(tally, text, records.line(), sink);
                }
                if (problem != null) {
                    tally._rejected++;
                    _rejects.add(tally.name(), records.line(), problem);
                }
                _progress.at(records.bytesRead());
            }
            records.notes().forEach(_progress::note);
        }
        if (digest != null) {
            tally._fingerprint = new Fingerprint(bytes, HexFormat.of().formatHex(digest.digest()));
        }
        if (tally._read == 0) {
            _progress.note("warning: " + tally.name() + " holds no records.");
        }
        if (textLines > 0) {
            _progress.note(tally.name() + ": textLines made a record of " + Console.count(textLines, "line")
                    + " with text in place of JSON, or before it.");
        }
        if (tally._repaired > 0) {
            _progress.note("warning: " + tally.name() + ": repairJson repaired "
                    + Console.count(tally._repaired, "record") + " of malformed JSON.");
        }
        if (tally._cutStrings > 0) {
            _progress.note("warning: " + tally.name() + ": " + Console.count(tally._cutStrings, "string")
                    + " could not be parsed, and lost the part that may hold a dropped or hashed value.");
        }
        if (tally._incomplete > 0) {
            _progress.note("warning: " + tally.name() + ": a transform failed on "
                    + Console.count(tally._incomplete, "record")
                    + ", which continueOnError kept without its result.");
        }
    }

    private @Nullable Problem take(InputTally tally, byte[] json, long line, Sink sink) throws IOException {
        RecordPrecheck.Outcome outcome = _precheck.judge(json);
        for (String column : outcome.misfits()) {
            if (tally._misfits.merge(column, 1L, Long::sum) <= Report.SHOWN_MISFITS) {
                tally._firstMisfits.add(new Report.Misfit(column, tally.name(), line, _misfitValues.of(column, json)));
            }
        }
        tally._cutStrings += outcome.cutStrings();
        GenericRow row = outcome.row();
        if (row != null) {
            tally._incomplete += row.isIncomplete() ? 1 : 0;
            sink.accept(json, row);
        } else if (outcome.problem() == null) {
            tally._filtered++;
        }
        return outcome.problem();
    }
}
