package io.pinotconform.cli.input;

import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** A cursor over the records of one input. It belongs to one thread. */
public final class Records implements Closeable {
    private final Input _input;
    private final RecordSource _source;
    private final LongSupplier _bytesRead;
    private RecordSource.@Nullable Item _item;

    Records(Input input, RecordSource source, LongSupplier bytesRead) {
        _input = input;
        _source = source;
        _bytesRead = bytesRead;
    }

    /** Moves to the next record or problem. A cut or unreadable file throws a Failure that names it. */
    public boolean next() {
        try {
            _item = _source.read();
            return _item != null;
        } catch (IOException | RuntimeException e) {
            throw _input.failure(e);
        } catch (OutOfMemoryError e) {
            throw _input.outOfMemory(_item == null ? 0 : _item.line(), e);
        }
    }

    /** The line or row on which the record begins, from 1. */
    public long line() {
        return item().line();
    }

    /** The record as one line of JSON, not yet conformed, in an array of its own. Empty if there is a problem. */
    public byte[] json() {
        return item().json();
    }

    /** Whether {@code repairJson} corrected the record. */
    public boolean isRepaired() {
        return item().isRepaired();
    }

    public @Nullable Problem problem() {
        return item().problem();
    }

    /** What the user should know about how the records so far were read. Each note names the input. */
    public List<String> notes() {
        return _source.notes().stream().map(note -> _input.name() + ": " + note).toList();
    }

    /** How much of {@link Input#size} is read. */
    public long bytesRead() {
        return (long) (_bytesRead.getAsLong() * _source.progress());
    }

    private RecordSource.Item item() {
        return Objects.requireNonNull(_item, "There is no current record");
    }

    @Override
    public void close() throws IOException {
        _source.close();
    }
}
