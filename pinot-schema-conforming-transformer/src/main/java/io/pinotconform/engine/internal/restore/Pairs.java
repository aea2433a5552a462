package io.pinotconform.engine.internal.restore;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import io.pinotconform.engine.internal.column.Column;
import io.pinotconform.engine.internal.reshape.StoredShape;
import io.pinotconform.engine.internal.reshape.TextLine;
import io.pinotconform.engine.internal.restore.RecordRestorer.Form;
import io.pinotconform.json.JsonText;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.apache.pinot.spi.data.FieldSpec.DataType;
import org.apache.pinot.spi.utils.JsonUtils;
import org.jspecify.annotations.Nullable;

/**
 * The work of the SQL functions. A pair travels between them as text: its path and then its
 * JSON, each behind its length and a colon. Pairs are joined by concatenation, and the empty text is no pair.
 */
public final class Pairs {
    private static final String PRESERVED = "PRESERVED";
    /** The type of extras that are read without their shape. */
    static final String RESHAPED = "RESHAPED";

    private static final String MAP_OF = "MAP OF ";

    private Pairs() {}

    /** The pair of a single value, from the text that Pinot gives for it. */
    public static String pair(String path, String type, String value) throws IOException {
        if (type.startsWith(MAP_OF)) {
            DataType members = DataType.valueOf(type.substring(MAP_OF.length()));
            return pair(path, RecordRestorer.jsonOf(JsonUtils.stringToObject(value, Map.class), Form.TYPED, members));
        }
        if (type.equals(RESHAPED)) {
            return pair(path, RecordRestorer.jsonOf(StoredShape.removeFrom(value), Form.JSON, DataType.JSON));
        }
        if (type.equals(PRESERVED)) {
            return pair(path, RecordRestorer.jsonOf(value, Form.PRESERVED, DataType.STRING));
        }
        DataType dataType = DataType.valueOf(type);
        Form form = dataType == DataType.JSON ? Form.JSON : Form.TYPED;
        return pair(path, RecordRestorer.jsonOf(stored(value, dataType), form, dataType));
    }

    /** The pair of a multi-value column. */
    public static String pair(String path, String type, String[] values) {
        DataType dataType = DataType.valueOf(type);
        Object[] stored =
                Arrays.stream(values).map(value -> stored(value, dataType)).toArray();
        return pair(path, RecordRestorer.jsonOf(stored, Form.TYPED, dataType));
    }

    /** The record, from the pairs of the extras and those of the other columns, which come shortest path first. */
    public static String restore(String extras, String columns) {
        RecordAssembler record = new RecordAssembler();
        for (Map.Entry<String, String> pair : split(extras)) {
            RecordRestorer.add(record, unescape(pair.getKey()), null, pair.getValue());
        }
        for (Map.Entry<String, String> pair : split(columns)) {
            RecordRestorer.add(record, pair.getKey(), Spelling.unescape(pair.getKey()), pair.getValue());
        }
        return TextLine.unwrap(record.toOriginalJson(true));
    }

    static String pair(String path, @Nullable String json) {
        return json == null ? "" : path.length() + ":" + path + json.length() + ":" + json;
    }

    static String typeOf(Column column) {
        if (column.isPreservedText()) {
            return PRESERVED;
        }
        return (column.isMap() ? MAP_OF : "") + column.valueType().name();
    }

    /** A path has JSON's escapes, also for an apostrophe: Pinot's two engines differ on two of those in a row. */
    public static String escape(String path) {
        return new String(JsonStringEncoder.getInstance().quoteAsString(path)).replace("'", "\\u0027");
    }

    public static String unescape(String path) {
        if (path.chars().noneMatch(c -> c == '\\' || c == '"' || c < ' ')) {
            return path;
        }
        String json = '"' + path + '"';
        if (!JsonText.isJson(json)) {
            throw new IllegalArgumentException(
                    "The path " + path + " needs JSON's escapes for its quotes and backslashes.");
        }
        byte[] quoted = json.getBytes(StandardCharsets.UTF_8);
        return JsonText.decode(quoted, 0, quoted.length);
    }

    private static Object stored(String text, DataType type) {
        return (type == DataType.BOOLEAN ? type : type.getStoredType()).convert(text);
    }

    private static List<Map.Entry<String, String>> split(String pairs) {
        List<Map.Entry<String, String>> split = new ArrayList<>();
        try {
            int at = 0;
            while (at < pairs.length()) {
                int pathEnd = fieldEnd(pairs, at);
                int end = fieldEnd(pairs, pathEnd);
                split.add(Map.entry(field(pairs, at, pathEnd), field(pairs, pathEnd, end)));
                at = end;
            }
        } catch (NumberFormatException | IndexOutOfBoundsException e) {
            throw new IllegalArgumentException(
                    "conformRestore takes only what conformPair gives. Use the SQL that 'pinot-conform restore-sql'"
                            + " prints.",
                    e);
        }
        return split;
    }

    private static int fieldEnd(String pairs, int start) {
        int colon = pairs.indexOf(':', start);
        return colon + 1 + Integer.parseInt(pairs, start, colon, 10);
    }

    private static String field(String pairs, int start, int end) {
        return pairs.substring(pairs.indexOf(':', start) + 1, end);
    }
}
