package io.pinotconform.cli.suggest;

import static io.pinotconform.cli.output.Console.count;

import io.pinotconform.cli.profile.NumberForms;
import io.pinotconform.cli.profile.Profile;
import io.pinotconform.cli.profile.ValueStats;
import java.util.List;
import org.apache.pinot.spi.data.FieldSpec.DataType;
import org.jspecify.annotations.Nullable;

/** What a sample leaves in doubt about a column, with the option that settles it. No value is quoted. */
final class Caveats {
    private Caveats() {}

    static @Nullable String of(String path, String column, ValueType type, ValueStats values, Profile profile) {
        boolean isString = type.type() == DataType.STRING;
        List<String> patterns = values.times().bestPatterns();
        if (isString && patterns.size() > 1 && values.times().bestCount() * 2 >= values.present()) {
            return "the dates at '" + path + "' may be day-first or month-first, so the column is a STRING, which"
                    + " compares as text. Make it a TIMESTAMP, and add \"dateFormats\": {\"" + column + "\": [\""
                    + patterns.get(0) + "\"]} or [\"" + patterns.get(1) + "\"] to the table config.";
        }
        if (isString && values.times().lookLikeDates()) {
            return ofForms(path, column, values);
        }
        if (type.type().isNumeric()
                && TimeChooser.namesDate(path)
                && values.times().serialDates() >= ValueType.needed(values)) {
            return "the numbers at '" + path + "' look like Excel's serial dates, which count days from 1900, and stay"
                    + " numbers. Load the workbook itself, or give its cells a date format and save it again. In SQL,"
                    + " (\"" + column + "\" - 25569) * 86400000 is the time in epoch milliseconds.";
        }
        boolean areNumbers =
                !values.isZeroPadded() && ValueType.numbersAmong(values) * 2 >= Math.max(1, values.present());
        if (areNumbers && values.numbers().isAmbiguous()) {
            return "the commas at '" + path + "' may mark thousands or decimals, as in 1,234, so "
                    + (isString
                            ? "the column is a STRING, which compares as text. Make it a DOUBLE, and add "
                            : "those values stay in the extras. Add ")
                    + numberFormat(column, "{\"thousands\": \",\"}") + " or {\"decimal\": \",\"} to the table config.";
        }
        if (isString) {
            return areNumbers
                    ? "many values at '" + path + "' are numbers, but the column is a STRING, which compares as text."
                            + " To compare numbers, make it a DOUBLE: the other values then stay in the extras."
                    : null;
        }
        if (values.numbers().restsOnFewCommas()) {
            return "a few values at '" + path + "' have a decimal comma, so 1.234 is read as 1234. If its points are"
                    + " decimal points, remove " + column + " from numberFormats in the table config.";
        }
        if (values.numbers().pointsMayGroup() && hasDecimalCommas(profile)) {
            return "the points at '" + path + "' are read as decimal points, but other columns have decimal commas. If"
                    + " 1.234 means 1234, add " + numberFormat(column, "{\"decimal\": \",\", \"thousands\": \".\"}")
                    + " to the table config.";
        }
        return null;
    }

    static @Nullable String ofTime(String path, String column, List<String> patterns, ValueStats values) {
        return patterns.stream().anyMatch(pattern -> pattern.contains("yy") && !pattern.contains("yyyy"))
                ? "the years at '" + path
                        + "' have two digits, and are read as 2000 to 2099. If some are earlier, make the"
                        + " column a STRING."
                : values.times().hasDatesBeyond(patterns) ? ofForms(path, column, values) : null;
    }

    private static String ofForms(String path, String column, ValueStats values) {
        String zone = values.times().unreadZone();
        String cause = zone == null
                ? "the dates at '" + path + "' are written in several forms, or in one that is not known"
                : "the zone " + zone + " at '" + path + "' has no one meaning";
        String entry = zone == null
                ? "[\"d/M/yyyy\", \"MMM d, yyyy\"]}. That also says whether 03/04/2024 is day-first."
                : "{\"zone\": \"America/Chicago\"}} for CST in the US.";
        return cause + ", so some stay strings, which a time filter misses. Make the column a TIMESTAMP, and name "
                + (zone == null ? "each form" : "the zone") + " in the table config, as in \"dateFormats\": {\""
                + column + "\": " + entry;
    }

    /** The end of a column's reason. */
    static String misfits(long fitting, ValueStats values) {
        long misfits = values.count() - fitting;
        return misfits <= 0 ? "" : "; null for " + count(misfits, "sampled value") + ", kept in the extras";
    }

    private static String numberFormat(String column, String entry) {
        return "\"numberFormats\": {\"" + column + "\": " + entry + "}";
    }

    private static boolean hasDecimalCommas(Profile profile) {
        return profile.paths().values().stream()
                .flatMap(stats -> stats.values().numbers().best().stream())
                .map(NumberForms.Form::notation)
                .anyMatch(notation -> notation.decimal().equals(","));
    }
}
