package io.pinotconform.cli.input;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.util.Collections;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.Strings;
import org.jspecify.annotations.Nullable;

/** Tells a table from a log by its first lines, where a file's name does not say. */
final class TableSigns {
    /** How the W3C's extended log format, as of IIS and CloudFront, begins its header. */
    static final String W3C_HEADER = "#Fields:";

    private static final int START_BYTES = 1 << 13;

    /** Fewer cells below a header could be any text. */
    private static final int MIN_CELLS = 6;

    private static final Pattern NAME = Pattern.compile("\"?[\\p{L}_@%#][\\p{L}\\d_\\p{Zs}.()/@%#-]{0,60}\"?");
    private static final Pattern NUMBER_OR_NONE = Pattern.compile("\"?(-|-?\\d[\\d.,:TZ+-]*)\"?");
    private static final Pattern CELL_OR_SPACES = Pattern.compile("(\"[^\"]*+\")|(?<= ) ++");

    private TableSigns() {}

    /** The separator, if the text has a header above rows of its width. It leaves the stream where it was. */
    static @Nullable Character separatorIn(InputStream in) throws IOException {
        in.mark(START_BYTES);
        byte[] start = in.readNBytes(START_BYTES);
        in.reset();
        String text = Strings.CS.removeStart(new String(start, UTF_8), "\uFEFF");
        return separatorOf((start.length < START_BYTES ? text : StringUtils.substringBeforeLast(text, "\n"))
                .lines()
                .toList());
    }

    static @Nullable Character separatorOf(List<String> start) {
        List<String> lines = start.stream().filter(line -> !line.isBlank()).toList();
        if (isW3c(lines)) {
            return ' ';
        }
        for (char separator : (DelimitedRows.SEPARATORS + ' ').toCharArray()) {
            if (lines.size() > 1 && lines.get(0).stripLeading().indexOf(separator) > 0 && isTable(lines, separator)) {
                return separator;
            }
        }
        return null;
    }

    static boolean isW3c(List<String> lines) {
        return lines.stream().takeWhile(line -> line.startsWith("#")).anyMatch(line -> line.startsWith(W3C_HEADER));
    }

    /** Sentences have spaces too, so those count only above a column of numbers or times. */
    private static boolean isTable(List<String> lines, char separator) {
        List<List<String>> all = lines.stream()
                .map(line -> DelimitedRows.cellsOf(separator == ' ' ? singleSpaced(line) : line, separator))
                .toList();
        List<String> names = all.get(0);
        List<List<String>> rows = all.stream()
                .filter(row -> row.size() == names.size() && !row.equals(names))
                .toList();
        return names.size() > 1
                && names.stream().map(String::strip).allMatch(NAME.asMatchPredicate())
                && rows.size() * names.size() >= MIN_CELLS
                && rows.size() * 4 >= (all.size() - Collections.frequency(all, names)) * 3
                && (separator != ' '
                        || IntStream.range(0, names.size())
                                .anyMatch(column -> rows.stream()
                                        .allMatch(row -> NUMBER_OR_NONE
                                                .matcher(row.get(column))
                                                .matches())));
    }

    /** Columns may be lined up with spaces or tabs. */
    static String singleSpaced(String line) {
        return CELL_OR_SPACES.matcher(line.strip().replace('\t', ' ')).replaceAll("$1");
    }
}
