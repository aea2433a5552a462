package io.pinotconform.cli.report;

import io.pinotconform.cli.output.Console;
import io.pinotconform.cli.output.Pages;
import java.io.IOException;
import java.io.Writer;
import java.time.temporal.ChronoUnit;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;

/** Fills report.mustache. */
final class ReportPage {
    private ReportPage() {}

    static void write(Report report, Writer out) throws IOException {
        Counts total = report.total();
        Map<String, Object> page = new HashMap<>();
        page.put("table", report.table());
        page.put("destination", report.destination());
        page.put("startedAt", report.startedAt().truncatedTo(ChronoUnit.SECONDS));
        page.put("seconds", String.format(Locale.ROOT, "%,.1f", report.took().toMillis() / 1000.0));
        page.put("segments", number(report.segments()));
        page.put("succeeded", report.succeeded());
        page.put("error", report.error());
        page.put("recordsRead", number(total.recordsRead()));
        page.put(
                "outcomes",
                List.of(
                        share("loaded", total.rowsLoaded(), total),
                        share("rejected", total.rejected(), total),
                        share("filtered", total.filtered(), total),
                        share("duplicates", total.duplicates(), total)));
        page.put("files", report.files().stream().map(ReportPage::file).toList());
        page.put("repaired", total.repaired() == 0 ? null : Console.count(total.repaired(), "record"));
        page.put("cutStrings", total.cutStrings() == 0 ? null : Console.count(total.cutStrings(), "string"));
        page.put("hasMisfits", !total.misfits().isEmpty());
        page.put(
                "misfits",
                total.misfits().entrySet().stream()
                        .sorted(Map.Entry.<String, Long>comparingByValue().reversed())
                        .map(column -> misfit(column.getKey(), column.getValue(), report, total))
                        .toList());
        page.put("hasRejects", !report.firstRejects().isEmpty());
        page.put("rejected", number(total.rejected()));
        page.put("shownRejects", report.firstRejects().size());
        page.put("rejects", report.firstRejects());
        Pages.render("io/pinotconform/cli/report/report.mustache", page, out);
    }

    private static Map<String, Object> misfit(String column, long count, Report report, Counts total) {
        Map<String, Object> row = new HashMap<>(share(column, count, total));
        row.put(
                "examples",
                report.firstMisfits().stream()
                        .filter(misfit -> misfit.column().equals(column))
                        .limit(Report.SHOWN_MISFITS)
                        .toList());
        return row;
    }

    private static Map<String, Object> share(String name, long count, Counts total) {
        double percent = total.recordsRead() == 0 ? 0 : 100.0 * count / total.recordsRead();
        return Map.of(
                "name",
                name,
                "count",
                number(count),
                "any",
                count > 0,
                "percent",
                String.format(Locale.ROOT, "%.2f", percent));
    }

    private static Map<String, Object> file(Report.FileReport file) {
        Counts counts = file.counts();
        return Map.of(
                "name", file.file(),
                "status", file.status().name().toLowerCase(Locale.ROOT).replace('_', ' '),
                "numbers",
                        List.of(
                                number(counts.recordsRead()),
                                number(counts.rowsLoaded()),
                                number(counts.rejected()),
                                number(counts.filtered()),
                                number(counts.duplicates())),
                "misfitList",
                        counts.misfits().entrySet().stream()
                                .map(column -> column.getKey() + ": " + number(column.getValue()))
                                .collect(Collectors.joining(", ")));
    }

    private static String number(long value) {
        return String.format(Locale.ROOT, "%,d", value);
    }
}
