package io.pinotconform.benchmarks;

import io.pinotconform.cli.output.OutputFile;
import io.pinotconform.cli.output.Pages;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Draws the speed of our decoder and reader in each measure, as SVG. */
final class Chart {
    private static final int LEFT = 180;
    private static final int LONGEST_BAR = 480;
    private static final int TOP = 36;
    private static final int LINE = 21;

    private Chart() {}

    static void draw(Map<String, List<Cost>> measures, Path file) throws IOException {
        double fastest = measures.values().stream()
                .flatMapToDouble(costs -> ours(costs).stream().mapToDouble(cost -> RatioTable.speed(cost, costs)))
                .reduce(1, Math::max);
        List<Map<String, Object>> lines = new ArrayList<>();
        measures.forEach((measure, costs) -> {
            String title = measure.replaceAll("(?=[A-Z])", " ")
                    .toLowerCase(Locale.ROOT)
                    .replace("json", "JSON");
            lines.add(Map.of("y", TOP + LINE * lines.size(), "label", title));
            for (Cost cost : ours(costs)) {
                double speed = RatioTable.speed(cost, costs);
                lines.add(Map.of(
                        "y", TOP + LINE * lines.size(),
                        "label", cost.set(),
                        "width", Math.round(LONGEST_BAR * speed / fastest),
                        "speed", String.format(Locale.ROOT, "%.1fx", speed)));
            }
        });
        int bottom = TOP + LINE * lines.size();
        Map<String, Object> chart = Map.of(
                "lines",
                lines,
                "bottom",
                bottom,
                "height",
                bottom + LINE,
                "one",
                LEFT + Math.round(LONGEST_BAR / fastest));
        OutputFile.write(file, out -> Pages.render("chart.mustache", chart, out));
    }

    private static List<Cost> ours(List<Cost> costs) {
        return costs.stream()
                .filter(cost -> cost.side() == Side.DECODER && !Double.isNaN(RatioTable.speed(cost, costs)))
                .toList();
    }
}
