package io.pinotconform.cli.input;

import com.fasterxml.jackson.core.JsonGenerator;
import io.pinotconform.cli.input.TableRows.Cell;
import io.pinotconform.cli.input.TableRows.Flaw;
import io.pinotconform.cli.input.TableRows.Row;
import io.pinotconform.engine.internal.inspect.Redactor;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.commons.csv.CSVFormat;
import org.jspecify.annotations.Nullable;

/** Makes a record of each row of a table, with the header's names as its keys. */
final class TableSource implements RecordSource {
    /** The header is looked for in the first half of these. */
    private static final int ROWS_AHEAD = 20;

    private static final int CHARS_AHEAD = 1 << 20;

    private static final Pattern TOTAL =
            Pattern.compile("(?iu)\\s*((grand )?totals?|sum|summe|gesamt|somme|totale|totaal|итого|合計|合计):?\\s*");

    private final TableRows _rows;
    private final ReadLimit _limit;
    private final List<String> _givenNames;
    private final boolean _mayHaveTitle;
    private final TableColumns _columns;
    private final Map<String, List<Integer>> _positions = new LinkedHashMap<>();
    private final List<String> _notes = new ArrayList<>();
    private final Deque<Row> _ahead = new ArrayDeque<>();
    private final List<Predicate<Cell>> _literals = new ArrayList<>();
    private final Redactor _redactor;
    private final BitSet _secret = new BitSet();
    private List<String> _names = List.of();
    private List<String> _keys = List.of();
    private int _named;

    /** Whether the header has a space after each separator. That space is then no part of a cell. */
    private boolean _isSpaced;

    /** The latest record's row. */
    private @Nullable Row _last;

    TableSource(TableRows rows, ReadSettings settings, ReadLimit limit, TableColumns columns) {
        _rows = rows;
        _limit = limit;
        _givenNames = settings.header();
        _mayHaveTitle = settings.skipRows() == 0;
        _columns = columns;
        _redactor = columns.redactor();
    }

    @Override
    public @Nullable Item read() throws IOException {
        if (_keys.isEmpty() && !readHeader()) {
            return null;
        }
        while (true) {
            Row row = _ahead.isEmpty() ? readFilled() : _ahead.poll();
            if (row == null) {
                noteTotal();
                return null;
            }
            Flaw flaw = row.flaw() == null ? checkWidth(row) : row.flaw();
            if (flaw != null) {
                return Item.of(row.line(), new Problem(flaw.reason(), flaw.message(), raw(row)));
            }
            if (!repeatsHeader(row)) {
                _last = row;
                return JsonLine.of(row.line(), _limit, out -> write(row, out));
            }
        }
    }

    private boolean readHeader() throws IOException {
        _names = _givenNames;
        if (_names.isEmpty()) {
            readAhead();
            if (_ahead.isEmpty()) {
                return false;
            }
            if (_mayHaveTitle) {
                skipTitle();
            }
            Row header = _ahead.remove();
            Header.check(header, List.copyOf(_ahead), _columns);
            _names = header.texts();
            if (!Header.mayBeNames(_names)) {
                _notes.add("Line " + header.line() + " was taken for the header, though it holds a number or a date."
                        + " If it is a record, give the names with --header.");
            }
            if (Header.beginWithUnits(List.copyOf(_ahead))) {
                _notes.add("Line " + _ahead.element().line() + " looks like a row of units, as it has text above"
                        + " numbers. It counts as a record. If it is none, remove it.");
            }
            _isSpaced = _rows.separator() != null
                    && _names.size() > 1
                    && _names.stream().skip(1).allMatch(name -> name.startsWith(" "));
        }
        _keys = Header.keys(_names, _columns);
        for (int i = 0; i < _keys.size(); i++) {
            _positions.computeIfAbsent(_keys.get(i), key -> new ArrayList<>()).add(i);
            _literals.add(_columns.literals(_keys.get(i)));
            _secret.set(i, _columns.mayHoldSecret(_keys.get(i)));
            _named = _names.get(i).isBlank() ? _named : i + 1;
        }
        _positions.values().stream().filter(positions -> positions.size() > 1).forEach(this::noteSharedName);
        return true;
    }

    private void readAhead() throws IOException {
        long chars = 0;
        while (_ahead.size() <= ROWS_AHEAD && chars < CHARS_AHEAD) {
            Row row = readFilled();
            if (row == null) {
                return;
            }
            _ahead.add(row);
            chars += row.texts().stream().mapToLong(String::length).sum();
        }
    }

    private void skipTitle() {
        int title = Header.titleRows(List.copyOf(_ahead), _rows.separator() != null, _columns);
        for (int i = 0; i < title; i++) {
            _ahead.remove();
        }
        if (title > 0) {
            _notes.add("The header is on line " + _ahead.element().line() + ", and the title above it was passed over."
                    + " If that is wrong, give --skip-rows or --header.");
        }
    }

    private void noteTotal() {
        if (_last != null
                && _last.texts().stream()
                        .filter(text -> !text.isBlank())
                        .limit(1)
                        .anyMatch(TOTAL.asMatchPredicate())) {
            _notes.add("The last row, on line " + _last.line() + ", looks like a total. It counts as a record, so sums"
                    + " will be doubled. If it is one, remove it.");
        }
        _last = null;
    }

    private void noteSharedName(List<Integer> positions) {
        _notes.add(
                "Columns " + positions.stream().map(i -> String.valueOf(i + 1)).collect(Collectors.joining(", "))
                        + " have the same name, so their cells form an array. To keep them apart, give all names with"
                        + " --header and pass over the file's own with --skip-rows.");
    }

    @Override
    public List<String> notes() {
        return _notes;
    }

    private @Nullable Row readFilled() throws IOException {
        Row row = _rows.read();
        while (row != null && row.flaw() == null && isBlank(row.cells())) {
            row = _rows.read();
        }
        return row;
    }

    private static boolean isBlank(List<Cell> cells) {
        for (Cell cell : cells) {
            if (!cell.text().isBlank()) {
                return false;
            }
        }
        return true;
    }

    /** As in joined files, or on each page of a printed report. */
    private boolean repeatsHeader(Row row) {
        return _named > 1
                && row.cells().get(0).text().equals(_names.get(0))
                && row.texts().equals(_names);
    }

    private @Nullable Flaw checkWidth(Row row) {
        int width = row.cells().size();
        boolean isShort = width < _named && _rows.separator() != null;
        if (isShort && row.isUnended()) {
            throw new BadInput(
                    row.line(),
                    "The file ends inside this row, after " + width + " of " + _named
                            + " cells. If it is cut short, load"
                            + " it once it is whole. If this is a footer, remove it.");
        }
        if (!isShort && (width <= _keys.size() || isBlank(row.cells().subList(_keys.size(), width)))) {
            return null;
        }
        return new Flaw(
                "RAGGED_ROW",
                "The header has " + _keys.size() + " cells, but the row has " + width + ". Correct the row, and quote"
                        + " cells that hold the separator. If all rows differ, check --separator, --header and"
                        + " --skip-rows.");
    }

    private void write(Row row, JsonGenerator out) throws IOException {
        out.writeStartObject();
        for (Map.Entry<String, List<Integer>> field : _positions.entrySet()) {
            List<Integer> positions = field.getValue();
            int count = positions.size();
            while (count > 0 && isEmpty(row, positions.get(count - 1))) {
                count--;
            }
            if (count == 0) {
                continue;
            }
            out.writeFieldName(field.getKey());
            if (positions.size() == 1) {
                writeCell(row, positions.get(0), out);
            } else {
                // Under one key, every pattern that covers one of the columns covers them all.
                out.writeStartArray();
                for (int position : positions.subList(0, count)) {
                    writeCell(row, position, out);
                }
                out.writeEndArray();
            }
        }
        out.writeEndObject();
    }

    private boolean isEmpty(Row row, int position) {
        return position >= row.cells().size() || cell(row, position).text().isEmpty();
    }

    private Cell cell(Row row, int position) {
        Cell cell = row.cells().get(position);
        return _isSpaced && position > 0 && cell.text().startsWith(" ")
                ? Cell.text(cell.text().substring(1))
                : cell;
    }

    private void writeCell(Row row, int position, JsonGenerator out) throws IOException {
        Cell cell = cell(row, position);
        if (cell.text().isEmpty()) {
            out.writeNull();
        } else if (_literals.get(position).test(cell)) {
            out.writeRawValue(cell.text());
        } else {
            out.writeString(cell.text());
        }
    }

    /** A bad row's cells may have moved, so every cell that could belong to a secret column is emptied. */
    private String raw(Row row) {
        List<String> cells = new ArrayList<>(row.texts());
        int surplus = _rows.separator() == null ? 0 : cells.size() - _keys.size();
        _secret.stream().forEach(column -> {
            int last = row.flaw() == null ? column + Math.max(cells.size() - _named, 0) : cells.size();
            for (int i = Math.max(column + Math.min(surplus, 0), 0); i <= last && i < cells.size(); i++) {
                cells.set(i, "");
            }
        });
        cells.replaceAll(_redactor::redactValue);
        char separator = Objects.requireNonNullElse(_rows.separator(), ',');
        return row.flaw() == null
                ? CSVFormat.DEFAULT.builder().setDelimiter(separator).get().format(cells.toArray())
                : String.join(String.valueOf(separator), cells);
    }

    @Override
    public double progress() {
        return _rows.progress();
    }

    @Override
    public void close() throws IOException {
        _rows.close();
    }
}
