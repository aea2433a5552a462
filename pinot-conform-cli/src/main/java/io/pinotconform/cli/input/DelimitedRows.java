package io.pinotconform.cli.input;

import com.google.common.base.Splitter;
import com.univocity.parsers.csv.CsvFormat;
import com.univocity.parsers.csv.CsvParser;
import com.univocity.parsers.csv.CsvParserSettings;
import io.pinotconform.cli.input.Lines.Line;
import io.pinotconform.engine.RejectReason;
import java.io.IOException;
import java.io.Reader;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The rows of CSV and TSV. The parser gets one whole row at a time: left alone with an unclosed quote, it would make
 * one cell of the rest of the file.
 */
final class DelimitedRows implements TableRows {
    /** As many as Excel has. */
    static final int MAX_COLUMNS = 1 << 14;

    /** They are held one by one, to be read again if the quote turns out not to be closed. */
    private static final int MAX_ROW_LINES = 500_000;

    private static final int SAMPLE_LINES = 20;
    private static final int SAMPLE_CHARS = 1 << 16;
    private static final String SEPARATORS = ",;\t|";

    private static final Flaw BAD_QUOTE = new Flaw(
            "BAD_QUOTE",
            "A quoted cell is not closed, or text follows its closing quote. Close it, and double each quote in it.");
    private static final Flaw TOO_WIDE =
            new Flaw("TOO_WIDE", "The row has more than the " + MAX_COLUMNS + " cells of a table. Check --separator.");

    private enum Quoting {
        CLOSED,
        OPEN,
        BROKEN
    }

    private final Lines _lines;
    private final int _maxChars;
    private final boolean _quotes;
    private final char _separator;
    private final CsvParser _parser;
    private int _separators;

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
        if (settings.separator() != null) {
            _separator = settings.separator();
        } else if (isNamed) {
            _separator = first.charAt(first.length() - 1);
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
        CsvParserSettings parsing = parserSettings();
        parsing.getFormat().setDelimiter(_separator);
        _parser = new CsvParser(parsing);
    }

    /** Passes blank lines, and looks at those that follow. */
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
        String text = String.join("\n", hasHeader ? texts.subList(0, 1) : texts) + "\n";
        CsvParserSettings settings = parserSettings();
        settings.setDelimiterDetectionEnabled(true, SEPARATORS.toCharArray());
        CsvParser parser = new CsvParser(settings);
        parser.beginParsing(new StringReader(text));
        CsvFormat detected = parser.getDetectedFormat();
        parser.stopParsing();
        return detected == null || SEPARATORS.indexOf(detected.getDelimiter()) < 0 ? ',' : detected.getDelimiter();
    }

    private static CsvParserSettings parserSettings() {
        CsvParserSettings settings = new CsvParserSettings();
        settings.getFormat().setLineSeparator("\n");
        settings.trimValues(false);
        settings.setCommentProcessingEnabled(false);
        settings.setNormalizeLineEndingsWithinQuotes(false);
        settings.setNullValue("");
        settings.setEmptyValue("");
        settings.setMaxCharsPerColumn(-1);
        settings.setMaxColumns(MAX_COLUMNS + 1);
        settings.setReadInputOnSeparateThread(false);
        // Its errors would quote cells.
        settings.setErrorContentLength(0);
        return settings;
    }

    @Override
    public @Nullable Row read() throws IOException {
        Line first = _lines.read();
        if (first == null) {
            return null;
        }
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

    private Row readQuoted(Line first) throws IOException {
        _separators = 0;
        Quoting quoting = scan(first.text(), false);
        StringBuilder text = new StringBuilder(first.text());
        List<Line> further = new ArrayList<>();
        Line last = first;
        while (quoting == Quoting.OPEN && text.length() <= _maxChars && further.size() < MAX_ROW_LINES) {
            if (last.ending().isEmpty()) {
                throw new BadInput(
                        first.number(),
                        "The file ends inside a quoted cell. It is cut short, or a quote is not closed.");
            }
            Line next = _lines.read();
            if (next == null) {
                break;
            }
            further.add(next);
            text.append(last.ending()).append(next.text());
            quoting = scan(next.text(), true);
            last = next;
        }
        if (quoting != Quoting.CLOSED || _separators >= MAX_COLUMNS) {
            _lines.unread(further);
            return split(first, quoting == Quoting.CLOSED ? TOO_WIDE : BAD_QUOTE);
        }
        List<Cell> cells = Arrays.stream(_parser.parseLine(text.toString()))
                .map(Cell::text)
                .toList();
        return new Row(first.number(), cells, null, last.ending().isEmpty());
    }

    /** Finds whether a row ends with this line. Only a quote at the start of a cell opens it. */
    private Quoting scan(String line, boolean startsOpen) {
        boolean open = startsOpen;
        int p = 0;
        while (true) {
            if (!open && line.startsWith("\"", p)) {
                open = true;
                p++;
            }
            boolean wasQuoted = open;
            while (open) {
                p = line.indexOf('"', p) + 1;
                if (p == 0) {
                    return Quoting.OPEN;
                }
                open = line.startsWith("\"", p);
                p += open ? 1 : 0;
            }
            int end = line.indexOf(_separator, p);
            if (wasQuoted && !line.substring(p, end < 0 ? line.length() : end).isBlank()) {
                return Quoting.BROKEN;
            }
            if (end < 0) {
                return Quoting.CLOSED;
            }
            _separators++;
            p = end + 1;
        }
    }

    /** With no regard for quotes. */
    private Row split(Line line, @Nullable Flaw flaw) {
        List<Cell> cells = new ArrayList<>();
        for (String cell : Splitter.on(_separator).limit(MAX_COLUMNS + 1).split(line.text())) {
            cells.add(Cell.text(cell));
        }
        boolean isTooWide = flaw == null && cells.size() > MAX_COLUMNS;
        return new Row(
                line.number(), cells, isTooWide ? TOO_WIDE : flaw, line.ending().isEmpty());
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
