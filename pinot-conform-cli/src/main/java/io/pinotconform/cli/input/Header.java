package io.pinotconform.cli.input;

import io.pinotconform.cli.input.TableRows.Row;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/** Turns a table's first row into keys, or says why it is no header. Its errors quote no cell, which may be data. */
final class Header {
    private static final Pattern NUMBER_OR_DATE = Pattern.compile("\\s*-?\\d[\\d.,:/TZ +-]*");

    private Header() {}

    /** Refuses a title or a row of data, judged by the rows below it. */
    static void check(Row header, List<Row> below, TableColumns columns) {
        if (header.flaw() != null) {
            throw new BadInput(
                    header.line(), "The header cannot be read. " + header.flaw().message());
        }
        boolean isKnown = columns.countKnown(header.texts()) > 0;
        boolean isOneCell =
                header.filledCells() == 1 && !header.cells().get(0).text().isBlank();
        if (isKnown) {
            return;
        }
        for (Row row : below) {
            if (columns.countKnown(row.texts()) > 1) {
                throw new BadInput(
                        header.line(),
                        "This is not the header, which seems to be on line " + row.line() + ". Add --skip-rows "
                                + (row.line() - 1) + ".");
            }
        }
        if (isOneCell && below.stream().filter(row -> row.filledCells() > 1).count() * 2 > below.size()) {
            throw new BadInput(
                    header.line(),
                    "The header has one name, but the rows below have more cells. If it is a title, pass over the"
                            + " lines above the header with --skip-rows. If not, give --separator or --header.");
        }
        if (!columns.isEmpty() && header.texts().stream().anyMatch(NUMBER_OR_DATE.asMatchPredicate())) {
            throw new BadInput(
                    header.line(),
                    "This seems to be no header: it holds a number or a date, and names no column of the table. Give"
                            + " the names with --header, or pass over a title with --skip-rows.");
        }
    }

    /** One key for each name. An empty name becomes column1, column2 and so on, by its position. */
    static List<String> keys(List<String> names, TableColumns columns) {
        Map<String, Integer> positions = new HashMap<>();
        List<String> typed = names.stream().map(String::strip).toList();
        Set<String> taken = new HashSet<>(typed);
        List<String> keys = new ArrayList<>();
        for (String name : typed) {
            int position = keys.size() + 1;
            String key = name.isEmpty() ? "column" + position : name;
            String spelled = columns.spelling(key);
            // Of Level and level, the first keeps its spelling. A dropped or hashed name never does.
            keys.add(taken.add(spelled) || columns.isSecret(spelled) ? spelled : key);
            Integer earlier = positions.put(key, position);
            if (earlier != null) {
                throw new BadInput("Columns " + earlier + " and " + position + " have the same name. Rename one, or"
                        + " give all names with --header and pass over the file's own with --skip-rows.");
            }
        }
        return keys;
    }
}
