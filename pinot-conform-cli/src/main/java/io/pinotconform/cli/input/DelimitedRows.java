package io.pinotconform.cli.input;

import io.pinotconform.cli.input.Lines.Line;
import io.pinotconform.engine.RejectReason;
import java.io.IOException;
import java.io.Reader;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import org.apache.commons.csv.CSVException;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.apache.commons.io.function.Uncheck;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * The rows of CSV and TSV. The parser gets one whole row at a time: left alone with an unclosed quote, it would make
 * one cell of the rest of the file.
 */
final class DelimitedRows implements TableRows {
    /** As many as Excel has. */
    static final int MAX_COLUMNS = 1 << 14;

    /** The lines of a row are held, to be read again if the quote turns out not to be closed. */
    private static final int MAX_ROW_LINES = 500_000;

    private static final int SAMPLE_LINES = 20;
    private static final int SAMPLE_CHARS = 1 << 16;
    static final String SEPARATORS = ",;\t|";

    private static final Flaw BAD_QUOTE = new Flaw(
            "BAD_QUOTE",
            "A quoted cell is not closed, or text follows its closing quote. Close it, and double each quote in it.");
    private static final Flaw TOO_WIDE =
            new Flaw("TOO_WIDE", "The row has more than the " + MAX_COLUMNS + " cells of a table. Check --separator.");

    private final Lines _lines;
    private final int _maxChars;
    private final boolean _quotes;
    private final char _separator;
    private final boolean _isW3c;
    private final CSVFormat _quoted;
    private final CSVFormat _unquoted;
    private @Nullable String _w3cNames;

    DelimitedRows(Reader in, Format format, ReadSettings settings, int maxChars) throws IOException {
        _lines = new Lines(in, maxChars + 1);
        _maxChars = maxChars;
        _quotes = format == Format.CSV || settings.tsvQuotes();
        int skipped = 0;
        while (skipped < settings.skipRows() && _lines.read() != null) {
            skipped++;
        }
        List<Line> sample = sample();
        String first = sample.isEmpty() ? "" : sample.get(0).text();
        if (first.indexOf('\0') >= 0) {
            throw new BadInput("It is UTF-16 or binary. Name its encoding, as in --encoding UTF-16LE, or its format"
                    + " with --format.");
        }
        if (!_quotes
                && settings.header().isEmpty()
                && first.matches("\"[^\t]*+(\t\"[^\t]*+)*+")
                && first.endsWith("\"")) {
            throw new BadInput("Its header is quoted, but quotes in TSV are data. Add --tsv-quotes.");
        }
        // Excel's own way to name the separator.
        boolean isNamed = first.matches("sep=.");
        List<String> texts = sample.stream().map(Line::text).toList();
        _isW3c = TableSigns.isW3c(texts);
        if (settings.separator() != null) {
            _separator = settings.separator();
        } else if (isNamed) {
            _separator = first.charAt(first.length() - 1);
        } else if (Objects.equals(TableSigns.separatorOf(texts), ' ')) {
            _separator = ' ';
        } else {
            boolean hasHeader = settings.header().isEmpty();
            // A header with no tab but another separator shows a file with the wrong suffix.
            boolean isMisnamed = hasHeader
                    && sample.stream().noneMatch(line -> line.text().contains("\t"))
                    && first.chars().anyMatch(c -> SEPARATORS.indexOf(c) >= 0);
            _separator = format == Format.TSV && !isMisnamed ? '\t' : detect(sample, hasHeader);
        }
        if (isNamed) {
            _lines.read();
        }
        _unquoted = CSVFormat.RFC4180
                .builder()
                .setQuote(null)
                .setDelimiter(_separator)
                .get();
        _quoted = _quotes ? quoted(_separator) : _unquoted;
    }

    private static CSVFormat quoted(char separator) {
        return CSVFormat.RFC4180.builder().setDelimiter(separator).get();
    }

    /** Skips blank lines, and returns the lines that follow without consuming them. */
    private List<Line> sample() throws IOException {
        List<Line> sample = new ArrayList<>();
        int chars = 0;
        while (sample.size() < SAMPLE_LINES && chars < SAMPLE_CHARS) {
            Line line = _lines.read();
            if (line == null) {
                break;
            }
            if (!sample.isEmpty() || !line.text().isBlank()) {
                sample.add(line);
                chars += line.text().length();
            }
        }
        _lines.unread(sample);
        return sample;
    }

    /** A header tells the separator best, because it has no decimal commas or prose. */
    private static char detect(List<Line> sample, boolean hasHeader) {
        List<String> texts = sample.stream()
                .map(Line::text)
                .filter(text -> text.chars().anyMatch(c -> SEPARATORS.indexOf(c) >= 0))
                .toList();
        // In a table of one column, a few cells may hold any of the separators.
        boolean startsWithOne =
                !texts.isEmpty() && texts.get(0).equals(sample.get(0).text());
        if (!startsWithOne
                && texts.size() * 2L
                        <= sample.stream()
                                .filter(line -> !line.text().isBlank())
                                .count()) {
            return ',';
        }
        return best(hasHeader ? List.of(header(texts)) : texts).separator();
    }

    /** The first line, unless it is a title: one that the next does not match, above wider names that it does. */
    private static String header(List<String> lines) {
        int firstWidth = best(lines.subList(0, 1)).width();
        for (int i = 0; i + 1 < lines.size(); i++) {
            Trial line = best(lines.subList(i, i + 1));
            boolean mayBeHeader = i == 0
                    || (line.width() >= firstWidth && Header.mayBeNames(cellsOf(lines.get(i), line.separator())));
            if (mayBeHeader
                    && Trial.of(lines.subList(i + 1, i + 2), line.separator()).width() == line.width()) {
                return lines.get(i);
            }
        }
        return lines.get(0);
    }

    private static Trial best(List<String> lines) {
        return SEPARATORS
                .chars()
                .mapToObj(separator -> Trial.of(lines, (char) separator))
                .filter(trial -> trial.width() > 1)
                .min(Trial.BEST_FIRST)
                .orElseGet(() -> Trial.of(lines, ','));
    }

    static List<String> cellsOf(String line, char separator) {
        return parse(line, lenient(separator)).toList();
    }

    private static CSVFormat lenient(char separator) {
        return quoted(separator)
                .builder()
                .setLenientEof(true)
                .setTrailingData(true)
                .get();
    }

    /** Some lines, parsed with one separator: the quotes left in their cells, and how many have the usual width. */
    private record Trial(char separator, int strayQuotes, int agreeing, int width) {
        static final Comparator<Trial> BEST_FIRST = Comparator.comparingInt(Trial::strayQuotes)
                .thenComparingInt(trial -> -trial.agreeing())
                .thenComparingInt(trial -> -trial.width());

        static Trial of(List<String> lines, char separator) {
            CSVFormat lenient = lenient(separator);
            List<CSVRecord> rows =
                    lines.stream().map(line -> parse(line, lenient)).toList();
            int quotes = rows.stream()
                    .flatMap(CSVRecord::stream)
                    .mapToInt(cell -> StringUtils.countMatches(cell, '"'))
                    .sum();
            List<Integer> widths = rows.stream().map(CSVRecord::size).toList();
            int usual = Collections.max(widths, Comparator.comparingInt(width -> Collections.frequency(widths, width)));
            return new Trial(separator, quotes, Collections.frequency(widths, usual), usual);
        }
    }

    private static CSVRecord parse(String line, CSVFormat format) {
        return Uncheck.get(() -> CSVParser.parse(line + "\n", format))
                .iterator()
                .next();
    }

    @Override
    public @Nullable Row read() throws IOException {
        Line line = _lines.read();
        if (line == null) {
            return null;
        }
        Line first = _separator == ' ' && line.text().length() <= _maxChars ? singleSpaced(line) : line;
        if (first.text().length() > _maxChars) {
            return split(
                    first,
                    new Flaw(
                            RejectReason.TOO_LARGE.name(),
                            "The row is longer than the " + _maxChars
                                    + " bytes of maxRecordBytes. Split it, or raise maxRecordBytes."));
        }
        return _quotes && first.text().indexOf('"') >= 0 ? readQuoted(first) : split(first, null);
    }

    /** Of the W3C's directives only the header is left, and the others become empty rows. */
    private Line singleSpaced(Line line) {
        String text = _isW3c && line.text().startsWith("#")
                ? StringUtils.substringAfter(line.text(), TableSigns.W3C_HEADER)
                : line.text();
        String cells = TableSigns.singleSpaced(text);
        if (_isW3c && line.text().startsWith(TableSigns.W3C_HEADER)) {
            if (_w3cNames != null && !_w3cNames.equals(cells)) {
                throw new BadInput(line.number(), "This header has other fields than the first. Split the file here.");
            }
            _w3cNames = cells;
        }
        return new Line(line.number(), cells, line.ending());
    }

    private Row readQuoted(Line first) throws IOException {
        RowReader row = new RowReader(first);
        try (CSVParser parser = CSVParser.parse(row, _quoted)) {
            CSVRecord record = parser.iterator().next();
            if (record.size() > MAX_COLUMNS) {
                row.keep(1);
                return split(first, TOO_WIDE);
            }
            // After a CR, the parser has looked into the next line for an LF.
            Line last = row.keep((int) parser.getCurrentLineNumber());
            return new Row(
                    first.number(),
                    record.stream().map(Cell::text).toList(),
                    null,
                    last.ending().isEmpty());
        } catch (UncheckedIOException e) {
            if (!(e.getCause() instanceof CSVException)) {
                throw e.getCause();
            }
            if (row._isCutShort) {
                throw new BadInput(
                        first.number(),
                        "The file ends inside a quoted cell. It is cut short, or a quote is not closed.");
            }
            row.keep(1);
            return split(first, BAD_QUOTE);
        }
    }

    /** Reads one line, in which quotes are data. All that follows the last allowed cell becomes one more cell. */
    private Row split(Line line, @Nullable Flaw flaw) {
        String text = line.text();
        int excess = StringUtils.ordinalIndexOf(text, String.valueOf(_separator), MAX_COLUMNS);
        List<Cell> cells = new ArrayList<>();
        for (String cell : parse(excess < 0 ? text : text.substring(0, excess), _unquoted)) {
            cells.add(Cell.text(cell));
        }
        if (excess >= 0) {
            cells.add(Cell.text(text.substring(excess + 1)));
        }
        return new Row(
                line.number(),
                cells,
                flaw == null && excess >= 0 ? TOO_WIDE : flaw,
                line.ending().isEmpty());
    }

    /** Gives the parser a row's first line, and further lines while it asks for them, up to the limits of a row. */
    private final class RowReader extends Reader {
        private final List<Line> _taken = new ArrayList<>();
        private Reader _line = new StringReader("");
        private int _chars;
        private boolean _isCutShort;

        RowReader(Line first) {
            take(first);
        }

        private void take(Line line) {
            _taken.add(line);
            _line = new StringReader(line.text() + line.ending());
            _chars += line.text().length() + line.ending().length();
        }

        @Override
        public int read(char[] buffer, int offset, int length) throws IOException {
            int count = _line.read(buffer, offset, length);
            String ending = _taken.get(_taken.size() - 1).ending();
            if (count >= 0 || _chars - ending.length() > _maxChars || _taken.size() > MAX_ROW_LINES) {
                return count;
            }
            Line next = _lines.read();
            if (next == null) {
                _isCutShort = ending.isEmpty();
                return -1;
            }
            take(next);
            return read(buffer, offset, length);
        }

        /** Hands back all but the first so many lines, to be read again. Returns the last line that is kept. */
        Line keep(int lines) {
            _lines.unread(_taken.subList(lines, _taken.size()));
            return _taken.get(lines - 1);
        }

        @Override
        public void close() {}
    }

    @Override
    public Character separator() {
        return _separator;
    }

    @Override
    public void close() throws IOException {
        _lines.close();
    }
}
