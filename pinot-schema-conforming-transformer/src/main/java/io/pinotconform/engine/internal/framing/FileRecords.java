package io.pinotconform.engine.internal.framing;

import io.pinotconform.config.internal.BlockOptions;
import io.pinotconform.config.internal.RecordsPath;
import io.pinotconform.engine.RejectReason;
import io.pinotconform.engine.internal.record.RecordScanner;
import io.pinotconform.engine.internal.record.ScannedRecord;
import io.pinotconform.json.BadJsonException;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The records of a file: what {@link RecordFramer} finds once a {@link ContainerLog} is joined, split by {@code
 * recordsPath} if that is set. A message that is too long for the framer, or malformed, passes through a {@link Spool}.
 * It belongs to one thread.
 */
public final class FileRecords implements Closeable {
    private final RecordFramer _framer;
    private final RecordScanner _scanner;
    private final DropRules _dropRules;
    private final @Nullable EnvelopeSplitter _splitter;
    private final Spool _refusedText = new Spool(Spool.MEMORY_BYTES);
    private final int _maxExpandedBytes;
    private long _messageLine;

    /** A repair around the records counts with the next of them. */
    private boolean _repairToCount;

    /** Unless the file is {@code asWritten}, its records were found before, so nothing is joined or split. */
    public FileRecords(
            InputStream in, RecordScanner scanner, DropRules dropRules, BlockOptions config, boolean asWritten) {
        RecordsPath path = asWritten ? config.recordsPath() : null;
        _scanner = scanner;
        _dropRules = dropRules;
        _maxExpandedBytes = config.limits().maxExpandedBytes();
        _splitter = path == null ? null : new EnvelopeSplitter(path, scanner, Spool.MEMORY_BYTES);
        _framer = new RecordFramer(
                asWritten ? new ContainerLog(new OldLineEnds(in), config) : in,
                path == null ? scanner : RecordScanner.withoutTable(config),
                dropRules);
        if (path != null) {
            _framer.copyRefusedTextTo(_refusedText);
        }
    }

    /** Null at the end of the file. Throws if the file cannot be read on. */
    public @Nullable FramedRecord next() throws IOException {
        return _splitter == null ? _framer.next() : nextSplit(_splitter);
    }

    private @Nullable FramedRecord nextSplit(EnvelopeSplitter splitter) throws IOException {
        while (true) {
            byte[] record = splitter.next();
            if (record != null) {
                return withRepair(scan(record, 0, record.length, _messageLine + splitter.line() - 1));
            }
            splitter.close();
            FramedRecord message = _framer.next();
            if (message == null) {
                return null;
            }
            _messageLine = message.line();
            FramedRecord whole = open(message, splitter);
            if (whole != null) {
                return withRepair(whole);
            }
            try {
                splitter.checkExpansionInFile(_maxExpandedBytes);
            } catch (BadJsonException fault) {
                splitter.close();
                _repairToCount = false;
                return new FramedRecord(_messageLine, null, refuse(message, fault));
            }
            _repairToCount |= splitter.passedTrailingComma();
        }
    }

    private Rejection refuse(FramedRecord message, BadJsonException fault) {
        Rejection rejection = message.rejection();
        if (rejection != null) {
            return rejection.because(fault);
        }
        ScannedRecord text = message.record();
        return new Rejection(
                fault, 0, _messageLine, Arrays.copyOfRange(text.bytes(), text.start(), text.end()), true, _dropRules);
    }

    /** Null if the splitter has the message's records. */
    private @Nullable FramedRecord open(FramedRecord message, EnvelopeSplitter splitter) throws IOException {
        Rejection rejection = message.rejection();
        if (rejection == null && !message.isRepaired()) {
            return openWellFormed(message.record(), splitter);
        }
        try (Spool text = _refusedText) {
            InputWindow window = new InputWindow(text.readAll());
            if (splitter.open(window)) {
                return null;
            }
            if (rejection == null) {
                _repairToCount = true;
                return openWellFormed(message.record(), splitter);
            }
            if (rejection.reason() != RejectReason.TOO_LARGE || !splitter.hadArray()) {
                return message;
            }
            // Its length is no fault.
            BadJsonException fault = window.peek(0) == InputWindow.END
                    ? BadJsonException.unfinished(BadJsonException.NOWHERE, _framer.isAtEnd())
                    : BadJsonException.expected(
                            BadJsonException.NOWHERE,
                            "the rest of an enclosing object on line " + (_messageLine + window.line() - 1));
            return new FramedRecord(_messageLine, null, rejection.because(fault));
        }
    }

    private @Nullable FramedRecord openWellFormed(ScannedRecord text, EnvelopeSplitter splitter) throws IOException {
        return splitter.open(new InputWindow(text.bytes(), text.start(), text.end()))
                ? null
                : scan(text.bytes(), text.start(), text.end(), _messageLine);
    }

    private FramedRecord withRepair(FramedRecord record) {
        if (!_repairToCount || record.rejection() != null) {
            return record;
        }
        _repairToCount = false;
        return record.asRepaired();
    }

    private FramedRecord scan(byte[] in, int start, int end, long line) {
        return FramedRecord.scan(in, start, end, line, _scanner, _dropRules);
    }

    /** The line that reading has come to, from 1. */
    public long line() {
        return _framer.line();
    }

    @Override
    public void close() throws IOException {
        try (_framer;
                _refusedText) {
            if (_splitter != null) {
                _splitter.close();
            }
        }
    }
}
