package io.pinotconform.cli.input;

import com.google.common.collect.Streams;
import io.pinotconform.cli.input.TableRows.Row;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Finds a table's header and turns it into keys. Its errors quote no cell, which may be data. */
final class Header {
    private static final Pattern NUMBER_OR_DATE = Pattern.compile("\\s*-?\\d[\\d.,:/TZ +-]*");

    private static final Pattern TIMESTAMP = Pattern.compile("\\s*\\d+[-/.]\\d+[-/.]\\d+[T ]\\d\\d?:\\d\\d.*");

    /** A short text, other than the usual words for no value. */
    private static final Pattern UNIT = Pattern.compile("(?i)(?!(n/?a|nan|null|none|[-?.]*)$).{1,12}");

    private Header() {}

    /** How many of a table's first rows are a title. None, unless a row below them is plainly the header. */
    static int titleRows(List<Row> rows, boolean isDelimited, TableColumns columns) {
        long known = columns.countKnown(rows.get(0).texts());
        long titleCells = 0;
        for (int i = 1; i < rows.size(); i++) {
            titleCells = Math.max(titleCells, rows.get(i - 1).filledCells());
            Row row = rows.get(i);
            if (row.flaw() == null
                    && (known == 0 || columns.countKnown(row.texts()) > known)
                    && mayBeNames(row.texts())
                    && heads(rows, i, titleCells)
                    && isTitle(rows.subList(0, i), row, isDelimited)) {
                return i;
            }
        }
        return 0;
    }

    static boolean mayBeNames(List<String> cells) {
        return cells.stream().noneMatch(NUMBER_OR_DATE.asMatchPredicate());
    }

    /** Whether the row names all columns below it, except perhaps an index, and most rows are wider than the title. */
    private static boolean heads(List<Row> rows, int index, long titleCells) {
        Row row = rows.get(index);
        List<Row> below = rows.subList(index + 1, rows.size());
        long columns = row.filledCells() + (row.cells().get(0).text().isBlank() ? 1 : 0);
        long wider = below.stream().filter(each -> each.width() > titleCells).count();
        return row.filledCells() > titleCells
                && wider > 0
                && (wider + 1) * 2 >= rows.size()
                && below.stream()
                        .allMatch(each -> each.filledCells() <= columns
                                || each.cells().size() > row.cells().size())
                && below.stream().filter(each -> each.width() > row.width()).count() * 2 <= below.size();
    }

    /** A header may leave columns unnamed, so having fewer cells than the row below does not make a title. */
    private static boolean isTitle(List<Row> above, Row header, boolean isDelimited) {
        boolean isSetApart = header.line() > above.get(above.size() - 1).line() + 1;
        return isSetApart
                || above.stream()
                        .allMatch(row -> (row.filledCells() == 1 && (row.width() == 1 || header.filledCells() > 2))
                                || (isDelimited && row.cells().size() * 2 <= header.width()));
    }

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
        if ((!columns.isEmpty() && !mayBeNames(header.texts())) || headsItsLikes(header, below)) {
            throw new BadInput(
                    header.line(),
                    "This seems to be no header: it holds a number or a date, and names no column of the table. Give"
                            + " the names with --header, or pass over a title with --skip-rows.");
        }
    }

    /** Whether the first row has no number, and names a unit above a column of numbers. */
    static boolean beginWithUnits(List<Row> rows) {
        if (rows.size() < 2 || !mayBeNames(rows.get(0).texts())) {
            return false;
        }
        List<String> first = rows.get(0).texts();
        return IntStream.range(0, first.size())
                .filter(column -> UNIT.matcher(first.get(column).strip()).matches())
                .anyMatch(column -> rows.stream()
                        .skip(1)
                        .map(Row::texts)
                        .allMatch(cells -> column < cells.size()
                                && NUMBER_OR_DATE.matcher(cells.get(column)).matches()));
    }

    /** Years and days may be names. A timestamp above another is none. */
    private static boolean headsItsLikes(Row header, List<Row> below) {
        List<String> next = below.isEmpty() ? List.of() : below.get(0).texts();
        return Streams.zip(
                        header.texts().stream(),
                        next.stream(),
                        (name, cell) -> Stream.of(name, cell).allMatch(TIMESTAMP.asMatchPredicate()))
                .anyMatch(Boolean::booleanValue);
    }

    /** One key for each name, equal for equal names. An empty name becomes column1, column2 and so on, by position. */
    static List<String> keys(List<String> names, TableColumns columns) {
        Map<String, String> spellings = new HashMap<>();
        List<String> typed = names.stream().map(String::strip).toList();
        Set<String> taken = new HashSet<>(typed);
        List<String> keys = new ArrayList<>();
        for (String name : typed) {
            keys.add(spellings.computeIfAbsent(name.isEmpty() ? "column" + (keys.size() + 1) : name, key -> {
                String spelled = columns.spelling(key);
                // Of Level and level, the first keeps its spelling. A dropped or hashed name never does.
                return taken.add(spelled) || columns.isSecret(spelled) ? spelled : key;
            }));
        }
        return keys;
    }
}
