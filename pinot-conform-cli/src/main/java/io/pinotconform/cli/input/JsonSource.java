package io.pinotconform.cli.input;

import io.pinotconform.config.internal.BlockOptions;
import io.pinotconform.engine.RejectReason;
import io.pinotconform.engine.internal.inspect.JsonRecords;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** JSON Lines, a JSON array or pretty-printed objects, as the engine frames them. */
final class JsonSource implements RecordSource, JsonRecords.Handler<RecordSource.Item> {
    private static final Pattern JSON_START = Pattern.compile("\\s*([{\"]|\\[\\s*([{\\[\"\\]]|$))");
    private static final Pattern BINARY = Pattern.compile("[\\x00-\\x08\\x0E-\\x1A]");

    private static final String KEEP_LINES =
            " To keep lines of text as records, add \"textLines\": true to the table's block.";

    private final JsonRecords _records;
    private final boolean _readsLines;
    private boolean _hasJson;

    JsonSource(InputStream in, BlockOptions config) {
        _records = new JsonRecords(in, config);
        _readsLines = config.reshape().textLines();
    }

    @Override
    public @Nullable Item read() throws IOException {
        try {
            return _records.next(this);
        } catch (EOFException e) {
            throw new BadInput(_records.line(), String.valueOf(e.getMessage()));
        }
    }

    @Override
    public Item record(long line, byte[] json) {
        _hasJson = true;
        return Item.of(line, json);
    }

    @Override
    public Item repaired(long line, byte[] json) {
        _hasJson = true;
        return new Item(line, json, null, true);
    }

    @Override
    public Item rejected(long line, String reason, String message, String text, boolean isNotUtf8) {
        _hasJson |= JSON_START.matcher(text).lookingAt();
        boolean isBinary = BINARY.matcher(text).find();
        if (!_hasJson && reason.equals(RejectReason.BROKEN_JSON.name()) && (isBinary || !_readsLines)) {
            String cause = isBinary
                    ? "This is binary data, not JSON. If the file has a format that can be read, name it with --format."
                    : "This is plain text, not JSON. If the file is a table, name its format, as in --format csv."
                            + KEEP_LINES;
            return Item.of(line, new Problem(reason, cause, text, isNotUtf8));
        }
        String hint = isNotUtf8
                ? " If the file has another encoding, name it with --encoding."
                : _readsLines || JSON_START.matcher(text).lookingAt() ? "" : KEEP_LINES;
        return Item.of(line, new Problem(reason, message + hint, text, isNotUtf8));
    }

    @Override
    public Item cutOff(long line) {
        throw new BadInput(line, "The file is cut short: it ends inside this record. Load it once it is whole.");
    }

    @Override
    public Item notUtf8(long line, String problem) {
        throw new BadInput(problem + " Name its encoding with --encoding, or its format with --format.");
    }

    @Override
    public void close() throws IOException {
        _records.close();
    }
}
