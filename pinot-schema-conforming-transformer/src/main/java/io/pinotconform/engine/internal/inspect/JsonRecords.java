package io.pinotconform.engine.internal.inspect;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.pinotconform.config.internal.BlockOptions;
import io.pinotconform.engine.RejectReason;
import io.pinotconform.engine.internal.framing.DropRules;
import io.pinotconform.engine.internal.framing.FileRecords;
import io.pinotconform.engine.internal.framing.FramedRecord;
import io.pinotconform.engine.internal.framing.NotUtf8Exception;
import io.pinotconform.engine.internal.framing.Rejection;
import io.pinotconform.engine.internal.record.RecordScanner;
import io.pinotconform.engine.internal.reshape.TextLine;
import io.pinotconform.engine.internal.stored.RecordDigest;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Splits a JSON file into records as ingestion does, but makes no rows. It belongs to one thread. */
public final class JsonRecords implements Closeable {
    /** Makes the caller's result from each thing that a file can hold. Lines count from 1. */
    public interface Handler<T> {
        /** The record is one line of JSON, in an array of its own. */
        T record(long line, byte[] json);

        /** The same for a record that {@code repairJson} corrected. */
        default T repaired(long line, byte[] json) {
            return record(line, json);
        }

        /** The reason is the name of a {@code RejectReason}. The text holds no dropped value. */
        T rejected(long line, String reason, String message, String text, boolean isNotUtf8);

        /** The file ends inside the record that begins on this line. */
        T cutOff(long line);

        /** The file is UTF-16 or binary. The sentence says so, and names no fix. */
        T notUtf8(long line, String problem);
    }

    private final FileRecords _framer;

    /** The config gives the limits, and the paths to leave out of a rejected record's text. */
    public JsonRecords(InputStream in, BlockOptions config) {
        _framer = new FileRecords(in, RecordScanner.withoutTable(config), new DropRules(config), config, true);
    }

    /** Returns null at the end of the file. Throws if the rest of the file cannot be read. */
    public <T> @Nullable T next(Handler<T> handler) throws IOException {
        FramedRecord framed;
        try {
            framed = _framer.next();
        } catch (NotUtf8Exception e) {
            return handler.notUtf8(line(), NotUtf8Exception.PROBLEM);
        }
        if (framed == null) {
            return null;
        }
        Rejection rejection = framed.rejection();
        if (rejection == null) {
            byte[] json = framed.record().toCompactJson();
            return framed.isRepaired() ? handler.repaired(framed.line(), json) : handler.record(framed.line(), json);
        }
        if (rejection.reason() == RejectReason.CUT_OFF) {
            return handler.cutOff(framed.line());
        }
        return handler.rejected(
                framed.line(), rejection.reason().name(), rejection.message(), rejection.text(), rejection.isNotUtf8());
    }

    /** The line that reading has reached. */
    public long line() {
        return _framer.line();
    }

    @Override
    public void close() throws IOException {
        _framer.close();
    }

    /** Whether a restored record is its original less the dropped paths, for a table that reshapes nothing. */
    public static boolean isRestored(BlockOptions config, String original, String restored) {
        boolean spellingCounts = config.spelling().keepKeySpelling();
        return new RecordDigest(config.fieldPathsToDrop(), spellingCounts).of(original.getBytes(UTF_8))
                == new RecordDigest(List.of(), spellingCounts).of(restored.getBytes(UTF_8));
    }

    /** Whether a record is a line of text, which {@code textLines} has made one. */
    public static boolean isTextLine(byte[] record) {
        return TextLine.isWrapped(record, 0, record.length);
    }

    /** A restored record as its input had it: a line of text, or else the same JSON. */
    public static String asLine(String record) {
        return TextLine.unwrap(record);
    }
}
