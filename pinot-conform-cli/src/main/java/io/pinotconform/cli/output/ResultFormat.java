package io.pinotconform.cli.output;

import com.fasterxml.jackson.core.JsonGenerator;
import io.pinotconform.config.internal.Jackson;
import java.io.IOException;
import java.io.StringWriter;
import java.io.Writer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The ways to print rows. A cell is null, text, a number, a boolean, or an array or map of those. */
public enum ResultFormat {
    TABLE,
    /** One object a line. */
    JSON,
    JSON_ARRAY,
    CSV;

    /** One long value does not widen the other rows beyond this. It is printed whole all the same. */
    private static final int MAX_PADDED_WIDTH = 80;

    public void write(List<String> columns, List<Object[]> rows, Writer out) throws IOException {
        switch (this) {
            case TABLE -> writeTable(columns, rows, out);
            case JSON -> RecordFormat.JSON.write(asObjects(columns, rows), out);
            case JSON_ARRAY -> RecordFormat.JSON_ARRAY.write(asObjects(columns, rows), out);
            case CSV -> writeCsv(columns, rows, out);
        }
    }

    private static RecordFormat.Source asObjects(List<String> columns, List<Object[]> rows) {
        return sink -> {
            for (Object[] row : rows) {
                StringWriter object = new StringWriter();
                try (JsonGenerator json = Jackson.TREES.createGenerator(object)) {
                    json.writeStartObject();
                    for (int i = 0; i < row.length; i++) {
                        json.writeObjectField(columns.get(i), row[i]);
                    }
                    json.writeEndObject();
                }
                sink.accept(object.toString());
            }
        };
    }

    private static void writeCsv(List<String> columns, List<Object[]> rows, Writer out) throws IOException {
        Csv csv = new Csv(out);
        csv.row(columns.toArray());
        for (Object[] row : rows) {
            Object[] cells = row.clone();
            for (int i = 0; i < cells.length; i++) {
                if (cells[i] != null && !(cells[i] instanceof Number)) {
                    cells[i] = text(cells[i]);
                }
            }
            csv.row(cells);
        }
    }

    private static void writeTable(List<String> columns, List<Object[]> rows, Writer out) throws IOException {
        List<List<String>> lines = new ArrayList<>();
        lines.add(printable(columns.toArray()));
        for (Object[] row : rows) {
            lines.add(printable(row));
        }
        List<Integer> widths = new ArrayList<>(Collections.nCopies(columns.size(), 0));
        for (List<String> line : lines) {
            for (int i = 0; i < line.size(); i++) {
                widths.set(i, Math.max(widths.get(i), Math.min(width(line.get(i)), MAX_PADDED_WIDTH)));
            }
        }
        lines.add(1, widths.stream().map("-"::repeat).toList());
        for (List<String> line : lines) {
            for (int i = 0; i < line.size(); i++) {
                out.write(line.get(i));
                out.write(
                        i == line.size() - 1 ? "\n" : " ".repeat(2 + Math.max(0, widths.get(i) - width(line.get(i)))));
            }
        }
    }

    private static List<String> printable(Object[] row) throws IOException {
        List<String> cells = new ArrayList<>();
        for (Object cell : row) {
            cells.add(Console.printable(text(cell)));
        }
        return cells;
    }

    private static int width(String text) {
        return text.codePointCount(0, text.length());
    }

    private static String text(@Nullable Object cell) throws IOException {
        if (cell == null) {
            return "NULL";
        }
        return cell instanceof String || cell instanceof Number
                ? cell.toString()
                : Jackson.TREES.writeValueAsString(cell);
    }
}
