package io.pinotconform.cli.command.option;

import io.pinotconform.cli.suggest.Steering;
import io.pinotconform.config.internal.KeyPattern;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.commons.lang3.Strings;
import org.apache.commons.lang3.math.NumberUtils;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that override the choices for a suggested table. */
public final class SteeringOptions {
    @Option(
            names = "--column",
            paramLabel = "PATH[:TYPE]",
            description = "A path that gets a column in the suggested table, such as errorCode or zip:STRING."
                    + " Repeatable.")
    private List<String> _columns = new ArrayList<>();

    @Option(names = "--time-column", paramLabel = "PATH", description = "The suggested table's time column.")
    private @Nullable String _timeColumn;

    @Option(
            names = "--drop",
            paramLabel = "PATTERN",
            description = "Paths that the suggested table discards, such as '**.password'. Repeatable.")
    private List<String> _drops = new ArrayList<>();

    @Option(
            names = "--min-fill",
            paramLabel = "PERCENT",
            description = "The share of the records that must have a path for it to get a column. Default: 20%%.")
    private @Nullable String _minFill;

    public Steering steering() {
        List<Steering.Column> columns =
                _columns.stream().map(Steering.Column::parse).distinct().toList();
        Set<String> paths = new HashSet<>();
        for (Steering.Column column : columns) {
            if (!paths.add(column.path())) {
                throw new WrongCall("--column names '" + column.path() + "' twice. Keep one.");
            }
        }
        return new Steering(
                columns,
                _timeColumn,
                _drops.stream().distinct().map(SteeringOptions::pattern).toList(),
                _minFill == null ? null : share(_minFill));
    }

    private static KeyPattern pattern(String text) {
        try {
            return KeyPattern.of(text);
        } catch (IllegalArgumentException e) {
            throw new WrongCall("--drop '" + text + "' is not a path pattern. " + e.getMessage());
        }
    }

    /** A bare 1 could mean 1% or all, so only a fraction may go without the sign. */
    private static double share(String text) {
        boolean isPercent = text.endsWith("%");
        double number = NumberUtils.toDouble(Strings.CS.removeEnd(text, "%"), -1);
        if (number >= 0 && (isPercent ? number <= 100 : number < 1)) {
            return isPercent ? number / 100 : number;
        }
        throw new WrongCall("--min-fill takes 0% to 100%, such as 5% or 0.05, not '" + text + "'.");
    }
}
