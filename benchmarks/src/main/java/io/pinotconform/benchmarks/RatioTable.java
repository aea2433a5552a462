package io.pinotconform.benchmarks;

import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.function.ToDoubleFunction;

/** The costs of one measure as a Markdown table, with each side's ratios to the built-in of the same run. */
final class RatioTable {
    private static final String ROW = "| %-20s | %-12s | %11s | %7s | %14s | %10s |\n";

    private RatioTable() {}

    static String format(List<Cost> costs) {
        StringBuilder table =
                new StringBuilder(ROW.formatted("Set", "Side", "ns a record", "Speed", "Bytes a record", "Allocation"));
        table.append(ROW.formatted("---", "---", "--:", "--:", "--:", "--:"));
        for (Cost cost : costs.stream()
                .sorted(Comparator.comparing(Cost::set).thenComparing(Cost::side))
                .toList()) {
            table.append(row(
                    cost.set(), number("%,.0f", cost.nanos()), number("%,.0f", cost.bytes()), List.of(cost), costs));
        }
        for (Side side : Side.values()) {
            List<Cost> ofSide =
                    costs.stream().filter(cost -> cost.side() == side).toList();
            if (side != Side.BUILT_IN && !ofSide.isEmpty()) {
                table.append(row("geometric mean", "", "", ofSide, costs));
            }
        }
        return table.toString();
    }

    static double speed(Cost cost, List<Cost> all) {
        return 1 / meanRatio(List.of(cost), all, Cost::nanos);
    }

    private static String row(String label, String nanos, String bytes, List<Cost> ofSide, List<Cost> all) {
        return ROW.formatted(
                label,
                ofSide.get(0).side(),
                nanos,
                number("%.2fx", 1 / meanRatio(ofSide, all, Cost::nanos)),
                bytes,
                number("%.3f", meanRatio(ofSide, all, Cost::bytes)));
    }

    /** The geometric mean of the ratios to the built-in; not a number if the built-in did not run on each set. */
    private static double meanRatio(List<Cost> ofSide, List<Cost> all, ToDoubleFunction<Cost> measure) {
        double logarithms = 0;
        for (Cost cost : ofSide) {
            double builtIn = all.stream()
                    .filter(other ->
                            other.side() == Side.BUILT_IN && other.set().equals(cost.set()))
                    .mapToDouble(measure)
                    .findAny()
                    .orElse(Double.NaN);
            logarithms += Math.log(measure.applyAsDouble(cost) / builtIn);
        }
        return Math.exp(logarithms / ofSide.size());
    }

    private static String number(String format, double value) {
        return Double.isNaN(value) ? "" : String.format(Locale.ROOT, format, value);
    }
}
