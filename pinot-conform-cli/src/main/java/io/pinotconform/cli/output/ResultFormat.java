package io.pinotconform.cli.output;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVPrinter;
import org.jspecify.annotations.Nullable;

/** The ways to print rows. A cell is null, text, a number, a boolean, or an array or map of those. */
public enum ResultFormat {
    TABLE,
    JSON,
    CSV;

    private static final ObjectMapper MAPPER = JsonMapper.builder()
            .disable(JsonGenerator.Feature.AUTO_CLOSE_TARGET)
            .disable(JsonGenerator.Feature.FLUSH_PASSED_TO_STREAM)
            .disable(SerializationFeature.FLUSH_AFTER_WRITE_VALUE)
            .build();
    private static final CSVFormat CSV_FORMAT =
            CSVFormat.RFC4180.builder().setRecordSeparator('\n').get();
    /** Text that a spreadsheet would run: it starts like a formula, and is more than a sign or a signed number. */
    private static final Pattern FORMULA = Pattern.compile("(?![+-][0-9.]*\\z)[=+@\\t\\r-]");
    /** One long value does not widen the other rows beyond this. It is printed whole all the same. */
    private static final int MAX_PADDED_WIDTH = 80;

    public void write(List<String> columns, List<Object[]> rows, Writer out) throws IOException {
        switch (this) {
            case TABLE -> writeTable(columns, rows, out);
            case JSON -> writeJson(columns, rows, out);
            case CSV -> writeCsv(columns, rows, out);
        }
    }

    private static void writeJson(List<String> columns, List<Object[]> rows, Writer out) throws IOException {
        try (JsonGenerator json = MAPPER.createGenerator(out)) {
            json.setRootValueSeparator(null);
            for (Object[] row : rows) {
                json.writeStartObject();
                for (int i = 0; i < row.length; i++) {
                    json.writeObjectField(columns.get(i), row[i]);
                }
                json.writeEndObject();
                json.writeRaw('\n');
            }
        }
    }

    private static void writeCsv(List<String> columns, List<Object[]> rows, Writer out) throws IOException {
        CSVPrinter csv = CSV_FORMAT.print(out);
        writeCsvRow(columns.toArray(), csv);
        for (Object[] row : rows) {
            writeCsvRow(row, csv);
        }
    }

    private static void writeCsvRow(Object[] row, CSVPrinter csv) throws IOException {
        for (Object cell : row) {
            boolean formula =
                    cell instanceof String text && FORMULA.matcher(text).lookingAt();
            csv.print(cell == null ? "" : (formula ? "'" : "") + text(cell));
        }
        csv.println();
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
        return cell instanceof String || cell instanceof Number ? cell.toString() : MAPPER.writeValueAsString(cell);
    }
}
