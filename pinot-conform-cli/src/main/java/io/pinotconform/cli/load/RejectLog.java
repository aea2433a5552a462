package io.pinotconform.cli.load;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.pinotconform.cli.failure.Failure;
import io.pinotconform.cli.input.Problem;
import io.pinotconform.cli.output.Console;
import io.pinotconform.cli.output.OutputFile;
import io.pinotconform.cli.report.Report;
import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.apache.pinot.spi.utils.JsonUtils;
import org.jspecify.annotations.Nullable;

/** The rejects of a load. They wait in a temporary file, so that the last rejects.jsonl stays until it ends. */
final class RejectLog implements Closeable {
    private final RejectLimit _limit;
    private final List<Report.RejectReport> _first = new ArrayList<>();
    private final @Nullable FileChannel _file;
    private long _count;
    private String _firstText = "";

    /** A point to go back to. */
    record Mark(long count, long bytes) {}

    RejectLog(RejectLimit limit, boolean keepsText) throws IOException {
        _limit = limit;
        _file = keepsText
                ? FileChannel.open(
                        Files.createTempFile("pinot-conform-rejects-", ".jsonl"),
                        StandardOpenOption.READ,
                        StandardOpenOption.WRITE,
                        StandardOpenOption.DELETE_ON_CLOSE)
                : null;
    }

    /** Fails if this is one more than the limit allows. */
    synchronized void add(String file, long line, Problem problem) throws IOException {
        String reason = problem.reason() + ": " + problem.message();
        String text = file + ", line " + line + ": " + problem.message();
        if (++_count == 1) {
            _firstText = text;
        }
        if (_count <= Report.SHOWN_REJECTS) {
            _first.add(new Report.RejectReport(file, line, reason));
        }
        if (_file != null) {
            ObjectNode json = JsonUtils.newObjectNode()
                    .put("file", file)
                    .put("line", line)
                    .put("reason", reason)
                    .put("raw", problem.raw());
            Channels.newOutputStream(_file).write((json + "\n").getBytes(StandardCharsets.UTF_8));
        }
        if (_limit.isExceededEarly(_count)) {
            throw new Failure(text
                    + (_count == 1
                            ? "\nTo load the other records, give --max-rejects a count or a percentage."
                            : "\nThat makes " + Console.count(_count, "reject") + ", and --max-rejects allows " + _limit
                                    + "."));
        }
    }

    /** Once all the records are read. */
    synchronized void check(long records) {
        if (_limit.isExceeded(_count, records)) {
            throw new Failure(Console.count(_count, "reject") + " in " + Console.count(records, "record")
                    + " is more than the " + _limit + " that --max-rejects allows. The first is " + _firstText);
        }
    }

    synchronized Mark mark() throws IOException {
        return new Mark(_count, _file == null ? 0 : _file.size());
    }

    synchronized void reset(Mark mark) throws IOException {
        _count = mark.count();
        _first.subList((int) Math.min(_count, _first.size()), _first.size()).clear();
        if (_file != null) {
            _file.truncate(mark.bytes());
        }
    }

    synchronized List<Report.RejectReport> first() {
        return List.copyOf(_first);
    }

    synchronized void writeTo(Path target) throws IOException {
        FileChannel file = Objects.requireNonNull(_file);
        OutputFile.write(
                target,
                out -> Channels.newReader(file.position(0), StandardCharsets.UTF_8)
                        .transferTo(out));
    }

    @Override
    public void close() throws IOException {
        if (_file != null) {
            _file.close();
        }
    }
}
