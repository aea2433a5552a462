package io.pinotconform.cli.input;

import io.pinotconform.engine.ConformPlan;
import io.pinotconform.engine.RecordStream;
import io.pinotconform.engine.Reject;
import io.pinotconform.engine.RejectReason;
import io.pinotconform.engine.RejectedRecordException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.CharacterCodingException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** JSON Lines, a JSON array or pretty-printed objects, as the engine frames them. */
final class JsonSource implements RecordSource {
    private final RecordStream _records;

    JsonSource(InputStream in, ConformPlan plan) {
        _records = plan.newConformer().read(in);
    }

    @Override
    public @Nullable Item read() {
        try {
            if (!_records.hasNext()) {
                return null;
            }
            return Item.of(_records.line(), _records.nextJson());
        } catch (UncheckedIOException e) {
            if (e.getCause() instanceof CharacterCodingException) {
                throw e;
            }
            throw new BadInput("It is cut short or cannot be read as JSON, at "
                    + Objects.requireNonNull(e.getMessage())
                            .replace(
                                    "Save it as UTF-8.",
                                    "Name its encoding with --encoding, or its format with --format."));
        } catch (RejectedRecordException e) {
            Reject reject = e.reject();
            if (reject.reason() == RejectReason.CUT_OFF) {
                throw new BadInput(
                        reject.line(), "The file is cut short: it ends inside this record. Load it once it is whole.");
            }
            return Item.of(
                    reject.line(), new Problem(reject.reason().name(), reject.message() + hint(reject), reject.text()));
        }
    }

    private static String hint(Reject reject) {
        if (reject.message().contains("UTF-8")) {
            return " If the file has another encoding, name it with --encoding.";
        }
        boolean startsAsText = reject.line() == 1 && !reject.text().startsWith("{");
        return startsAsText ? " If the file is not JSON, name its format with --format." : "";
    }

    @Override
    public void close() throws IOException {
        _records.close();
    }
}
