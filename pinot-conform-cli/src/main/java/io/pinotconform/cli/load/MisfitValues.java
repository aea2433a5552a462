package io.pinotconform.cli.load;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import io.pinotconform.cli.profile.Secrets;
import io.pinotconform.config.internal.Jackson;
import io.pinotconform.config.internal.Layout;
import io.pinotconform.engine.internal.inspect.RecordReshaper;
import io.pinotconform.engine.internal.inspect.Redactor;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.lang3.StringUtils;

/** Quotes the value that did not fit a column, as far as a report may show it. It belongs to one thread. */
final class MisfitValues {
    private static final int MAX_CHARS = 80;
    private static final int MAX_ELEMENTS = 10;
    private static final String HIDDEN = "(hidden)";

    private final Layout _layout;
    private final RecordReshaper _reshaper;
    private final Redactor _redactor;

    MisfitValues(Layout layout) {
        _layout = layout;
        _reshaper = new RecordReshaper(layout.config());
        _redactor = new Redactor(layout.config());
    }

    /** Empty where the column has no single value to show, as a copy from inside arrays has none. */
    String of(String column, byte[] record) {
        String path = _layout.columnPaths().get(column);
        byte[] reshaped = path == null ? null : _reshaper.reshape(record);
        if (path == null || reshaped == null) {
            return "";
        }
        if (Secrets.hasSecretKey(path)) {
            return HIDDEN;
        }
        List<String> values = new ArrayList<>();
        try (JsonParser parser = Jackson.STREAMS.createParser(_redactor.redact(reshaped))) {
            parser.nextToken();
            collect(parser, path, values);
        } catch (IOException cut) {
            // The redactor cuts a record in which it cannot tell the dropped paths.
            return HIDDEN;
        }
        return StringUtils.abbreviate(String.join(", ", values), "…", MAX_CHARS);
    }

    /** A path may be written more than once, dotted and nested. */
    private static void collect(JsonParser object, String path, List<String> values) throws IOException {
        while (object.nextToken() == JsonToken.FIELD_NAME) {
            String key = object.currentName();
            object.nextToken();
            if (key.equals(path)) {
                values.add(object.isExpectedStartArrayToken() ? array(object) : element(object));
            } else if (object.isExpectedStartObjectToken() && path.startsWith(key + ".")) {
                collect(object, path.substring(key.length() + 1), values);
            } else {
                object.skipChildren();
            }
        }
    }

    private static String array(JsonParser parser) throws IOException {
        List<String> elements = new ArrayList<>();
        while (parser.nextToken() != JsonToken.END_ARRAY) {
            if (elements.size() <= MAX_ELEMENTS) {
                elements.add(elements.size() == MAX_ELEMENTS ? "…" : element(parser));
            }
            parser.skipChildren();
        }
        return elements.toString();
    }

    /** An object's members are left out, since any of them may be a secret. */
    private static String element(JsonParser parser) throws IOException {
        if (parser.currentToken().isStructStart()) {
            String outline = parser.isExpectedStartArrayToken() ? "[…]" : "{…}";
            parser.skipChildren();
            return outline;
        }
        String text = parser.getText();
        if (!parser.hasToken(JsonToken.VALUE_STRING)) {
            return text;
        }
        return Secrets.isSensitiveValue(text) ? HIDDEN : '"' + StringUtils.left(text, MAX_CHARS) + '"';
    }
}
