package io.pinotconform.cli.input;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import io.pinotconform.engine.RejectReason;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import org.apache.commons.io.function.IOConsumer;

/** What the readers of Parquet and Avro share: a row that JSON cannot hold is a reject, and damage ends the file. */
final class BinaryRows {
    private BinaryRows() {}

    /** Such a reject has no text, as its dropped values could not be taken out. */
    static RecordSource.Item item(long row, ReadLimit limit, IOConsumer<JsonGenerator> record) throws IOException {
        try {
            return JsonLine.of(row, limit, record);
        } catch (BadValue e) {
            return RecordSource.Item.of(row, new Problem("BAD_VALUE", e._advice, ""));
        } catch (StreamConstraintsException e) {
            return RecordSource.Item.of(
                    row, new Problem(RejectReason.TOO_DEEP.name(), "The record is nested too deeply. Flatten it.", ""));
        }
    }

    /** The libraries' own decoding would put U+FFFD in place of a byte that is not UTF-8. */
    static String text(ByteBuffer utf8) {
        try {
            return StandardCharsets.UTF_8.newDecoder().decode(utf8).toString();
        } catch (CharacterCodingException e) {
            throw new BadValue("A string is not UTF-8. Write it again as UTF-8, or as bytes.");
        }
    }

    /** A library's own words name its internals, and may quote a value. */
    static BadInput refusal(Exception thrown, String why) {
        if (thrown instanceof BadInput known) {
            return known;
        }
        BadInput refusal = new BadInput(why);
        refusal.initCause(thrown);
        return refusal;
    }

    static String damaged(String part) {
        return "The file is damaged: " + part + ". Copy or write it again.";
    }

    /** Rejects the row that is being written. */
    static final class BadValue extends RuntimeException {
        private static final long serialVersionUID = 1L;

        private final String _advice;

        BadValue(String advice) {
            _advice = advice;
        }
    }
}
