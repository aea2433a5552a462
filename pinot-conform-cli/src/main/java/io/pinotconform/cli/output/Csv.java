package io.pinotconform.cli.output;

import java.io.IOException;
import java.io.Writer;
import java.util.regex.Pattern;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVPrinter;
import org.jspecify.annotations.Nullable;

/** Writes CSV in which a spreadsheet runs nothing. */
final class Csv {
    private static final CSVFormat FORMAT =
            CSVFormat.RFC4180.builder().setRecordSeparator('\n').get();

    /** Text that a spreadsheet would run: it starts like a formula, and is more than a sign or a signed number. */
    private static final Pattern FORMULA = Pattern.compile("(?![+-][0-9.]*\\z)[=+@\\t\\r-]");

    private final CSVPrinter _printer;

    Csv(Writer out) throws IOException {
        _printer = FORMAT.print(out);
    }

    /** Any cell other than a String is a number or JSON, and is written as it prints. */
    void row(@Nullable Object[] cells) throws IOException {
        for (Object cell : cells) {
            boolean formula =
                    cell instanceof String text && FORMULA.matcher(text).lookingAt();
            _printer.print(cell == null ? "" : (formula ? "'" : "") + cell);
        }
        _printer.println();
    }
}
