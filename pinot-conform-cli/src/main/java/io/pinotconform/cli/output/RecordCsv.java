package io.pinotconform.cli.output;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import io.pinotconform.cli.failure.Failure;
import io.pinotconform.config.internal.Jackson;
import java.io.IOException;
import java.io.Writer;
import java.nio.CharBuffer;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Writes records as CSV, with a column for each path. It reads them twice, first for the header. */
final class RecordCsv {
    /** As many as a spreadsheet takes. */
    private static final int MAX_COLUMNS = 16_384;

    private RecordCsv() {}

    static void write(RecordFormat.Source records, Writer out) throws IOException {
        Set<String> header = new LinkedHashSet<>();
        records.forEach(record -> {
            header.addAll(cellsOf(record).keySet());
            if (header.size() > MAX_COLUMNS) {
                throw new Failure("The records have more than the " + Console.count(MAX_COLUMNS, "path")
                        + " that CSV is written for. Use --format json, or choose columns with 'query'.");
            }
        });
        if (header.isEmpty()) {
            return;
        }
        Csv csv = new Csv(out);
        csv.row(header.toArray());
        records.forEach(
                record -> csv.row(header.stream().map(cellsOf(record)::get).toArray()));
    }

    private static Map<String, @Nullable Object> cellsOf(String record) throws IOException {
        Map<String, @Nullable Object> cells = new LinkedHashMap<>();
        try (JsonParser parser = Jackson.STREAMS.createParser(record)) {
            parser.nextToken();
            addMembers(parser, record, "", cells);
        }
        return cells;
    }

    private static void addMembers(JsonParser parser, String record, String prefix, Map<String, @Nullable Object> cells)
            throws IOException {
        while (parser.nextToken() != JsonToken.END_OBJECT) {
            String path = prefix + parser.currentName();
            JsonToken value = parser.nextToken();
            int start = (int) parser.currentTokenLocation().getCharOffset();
            if (value == JsonToken.START_OBJECT && record.charAt(start + 1) != '}') {
                addMembers(parser, record, path + ".", cells);
                continue;
            }
            Object cell = switch (value) {
                case VALUE_NULL -> null;
                case VALUE_STRING -> parser.getText();
                case START_OBJECT, START_ARRAY ->
                    record.substring(
                            start, (int) parser.skipChildren().currentLocation().getCharOffset());
                // No String, so that a negative number is not taken for a formula.
                default -> CharBuffer.wrap(parser.getText());
            };
            // A record can spell one path twice, dotted and nested.
            String column = path;
            for (int copy = 2; cells.containsKey(column); copy++) {
                column = path + " (" + copy + ")";
            }
            cells.put(column, cell);
        }
    }
}
