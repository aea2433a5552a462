package io.pinotconform.cli.input;

import io.pinotconform.config.ConformConfig;
import io.pinotconform.engine.internal.inspect.JsonRecords;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.CharacterCodingException;
import org.jspecify.annotations.Nullable;

/** JSON Lines, a JSON array or pretty-printed objects, as the engine frames them. */
final class JsonSource implements RecordSource, JsonRecords.Handler<RecordSource.Item> {
    private final JsonRecords _records;

    JsonSource(InputStream in, ConformConfig config) {
        _records = new JsonRecords(in, config);
    }

    @Override
    public @Nullable Item read() throws CharacterCodingException {
        try {
            return _records.next(this);
        } catch (CharacterCodingException e) {
            throw e;
        } catch (IOException e) {
            throw unreadable(_records.line(), String.valueOf(e.getMessage()));
        }
    }

    @Override
    public Item record(long line, byte[] json) {
        return Item.of(line, json);
    }

    @Override
    public Item repaired(long line, byte[] json) {
        return new Item(line, json, null, true);
    }

    @Override
    public Item rejected(long line, String reason, String message, String text, boolean isNotUtf8) {
        String hint = "";
        if (isNotUtf8) {
            hint = " If the file has another encoding, name it with --encoding.";
        } else if (line == 1 && !text.startsWith("{")) {
            hint = " If the file is not JSON, name its format with --format.";
        }
        return Item.of(line, new Problem(reason, message + hint, text, isNotUtf8));
    }

    @Override
    public Item cutOff(long line) {
        throw new BadInput(line, "The file is cut short: it ends inside this record. Load it once it is whole.");
    }

    @Override
    public Item notUtf8(long line, String problem) {
        throw unreadable(line, problem + " Name its encoding with --encoding, or its format with --format.");
    }

    private static BadInput unreadable(long line, String why) {
        return new BadInput("It is cut short or cannot be read as JSON, at line " + line + ": " + why);
    }

    @Override
    public void close() throws IOException {
        _records.close();
    }
}
