package io.pinotconform.engine.internal.framing;

import io.pinotconform.config.internal.BlockOptions;
import io.pinotconform.config.internal.RecordsPath;
import io.pinotconform.engine.internal.record.RecordScanner;
import io.pinotconform.json.BadJsonException;
import io.pinotconform.json.JsonBuffer;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Gives the text of each record that {@code recordsPath} finds in a message, one at a time. The text is not checked.
 * It belongs to one thread.
 */
public final class EnvelopeSplitter implements Closeable {
    private final RecordsPath _path;
    private final RecordScanner _rules;
    private final Spool _spool;
    private final Deque<EnclosingMembers> _enclosing = new ArrayDeque<>();
    private final JsonBuffer _joined = new JsonBuffer();
    private @Nullable RecordJoiner _joiner;
    private long _position;
    private long _line;
    private long _records;
    private long _ownBytes;
    private long _copiedBytes;
    private boolean _hadArray;
    private boolean _passedTrailingComma;

    EnvelopeSplitter(RecordsPath path, RecordScanner rules, int memoryBytes) {
        _path = path;
        _rules = rules;
        _spool = new Spool(memoryBytes);
    }

    /**
     * For messages that are in memory anyway. It never uses a file. The scanner gives the limit, and whether to repair.
     */
    public EnvelopeSplitter(RecordsPath path, RecordScanner rules) {
        this(path, rules, Integer.MAX_VALUE);
    }

    /**
     * The records of a message, or null if it has no array on the path or is broken around it. Throws a {@link
     * BadJsonException} if its rows would take more than {@code maxExpandedBytes}.
     */
    public @Nullable List<byte[]> split(byte[] message, int start, int end, int maxExpandedBytes) {
        try (EnvelopeSplitter self = this) {
            if (!self.open(new InputWindow(message, start, end))) {
                return null;
            }
            Expansion.checkHeld(_records, _copiedBytes, maxExpandedBytes);
            List<byte[]> records = new ArrayList<>();
            for (byte[] record = next(); record != null; record = next()) {
                records.add(record);
            }
            return records;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Whether the config's {@code recordsPath} finds its array in the message. */
    public static boolean splits(BlockOptions config, byte[] message) {
        RecordsPath path = config.recordsPath();
        if (path == null) {
            return false;
        }
        try (EnvelopeSplitter splitter = new EnvelopeSplitter(path, RecordScanner.withoutTable(config))) {
            return splitter.open(new InputWindow(message, 0, message.length));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Reads the whole message. False if it has no array on the path, or is broken around it. */
    boolean open(InputWindow message) throws IOException {
        close();
        EnvelopeWalk walk = new EnvelopeWalk(message, _path, _rules.maxRecordBytes(), _rules.repairs(), _spool);
        boolean isSplit = walk.run();
        _hadArray = walk.foundArray();
        _passedTrailingComma = walk.passedTrailingComma();
        if (!isSplit) {
            close();
            return false;
        }
        _records = walk.elements();
        _ownBytes = walk.ownBytes();
        _copiedBytes = walk.copiedBytes();
        return true;
    }

    /** Throws a {@link BadJsonException} if the open message expands too far, even for records taken one by one. */
    void checkExpansionInFile(int maxExpandedBytes) {
        Expansion.checkInFile(_ownBytes, _copiedBytes, maxExpandedBytes);
    }

    /** Whether the latest message had an array on the path, even if it was broken around it. */
    boolean hadArray() {
        return _hadArray;
    }

    /** Whether {@code repairJson} let a trailing comma pass around the latest message's records. */
    public boolean passedTrailingComma() {
        return _passedTrailingComma;
    }

    /** Null after the last. */
    byte @Nullable [] next() throws IOException {
        while (_position < _spool.size()) {
            long kind = _spool.readLong(_position);
            long first = _spool.readLong(_position + Long.BYTES);
            long length = _spool.readLong(_position + 2 * Long.BYTES);
            long body = _position + EnvelopeWalk.HEADER_BYTES;
            _position = body + length;
            if (kind == EnvelopeWalk.ELEMENT) {
                _line = first;
                _joiner = _joiner == null ? new RecordJoiner(_path, List.copyOf(_enclosing)) : _joiner;
                return _joiner.join(_spool.read(body, new byte[(int) length]), _joined);
            }
            if (kind == EnvelopeWalk.OPEN) {
                _enclosing.push(EnclosingMembers.readFrom(_spool, first));
            } else {
                _enclosing.pop();
            }
            _joiner = null;
        }
        return null;
    }

    /** The message's line on which the latest record begins, from 1. */
    long line() {
        return _line;
    }

    /** Forgets the message. Another can be opened. */
    @Override
    public void close() throws IOException {
        _position = 0;
        _joiner = null;
        _enclosing.clear();
        _joined.clear();
        _spool.close();
    }
}
