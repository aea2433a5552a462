package io.pinotconform.cli.suggest;

import static io.pinotconform.cli.output.Console.count;
import static io.pinotconform.cli.output.Console.percent;

import io.pinotconform.cli.failure.Failure;
import io.pinotconform.cli.profile.Kind;
import io.pinotconform.cli.profile.PathStats;
import io.pinotconform.cli.profile.Profile;
import io.pinotconform.cli.profile.ValueStats;
import io.pinotconform.cli.suggest.Steering.Column;
import io.pinotconform.config.internal.KeyPattern;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.pinot.spi.data.FieldSpec.DataType;
import org.jspecify.annotations.Nullable;

/** Makes the columns that {@code --column} and {@code --time-column} ask for, or says why one cannot be made. */
final class SteeredColumns {
    private final Steering _steering;
    private final Profile _profile;
    private final ColumnChooser _chooser;
    private final TimeChooser _times;
    private final List<String> _warnings = new ArrayList<>();

    SteeredColumns(Steering steering, Profile profile, ColumnChooser chooser, TimeChooser times) {
        _steering = steering;
        _profile = profile;
        _chooser = chooser;
        _times = times;
    }

    /** The time that the user named, or else the best candidate that was not given another type. */
    Optional<TimeChooser.Time> timeColumn(List<Map.Entry<String, PathStats>> candidates) {
        String path = _steering.timeColumn();
        if (path == null) {
            return _times.choose(candidates)
                    .flatMap(best -> asTyped(best).or(() -> timeColumn(without(best.path(), candidates))));
        }
        String option = "--time-column " + path;
        PathStats stats = statsAt(path, option);
        if (stats == null) {
            throw refusal(option, "no sampled record has a value there. Check its spelling and letter case.");
        }
        if (_profile.fill(stats) < 1) {
            _warnings.add(option + ": only " + count(stats.filled(), "record") + " of the "
                    + count(_profile.records(), "sampled record") + " have that time.");
        }
        TimeChooser.Time time = time(path, stats, true, option);
        return Optional.of(asTyped(time)
                .orElseThrow(() -> refusal(option, "--column gives it another type. Leave that type out.")));
    }

    private static List<Map.Entry<String, PathStats>> without(String path, List<Map.Entry<String, PathStats>> paths) {
        return paths.stream().filter(each -> !each.getKey().equals(path)).toList();
    }

    /** The time in the type that {@code --column} gives its path. Empty if a time column cannot have that type. */
    private Optional<TimeChooser.Time> asTyped(TimeChooser.Time time) {
        for (Column column : _steering.columns()) {
            if (column.path().equals(time.path()) && !column.accepts(time.type(), false)) {
                return column.accepts(DataType.TIMESTAMP, false)
                        ? _times.chooseDeclared(time.path(), false)
                        : Optional.empty();
            }
        }
        return Optional.of(time);
    }

    ColumnChoice choose(Column asked) {
        String path = asked.path();
        String option = "--column " + asked;
        PathStats stats = statsAt(path, option);
        DataType type = asked.type();
        if (stats == null) {
            if (type == null) {
                throw refusal(
                        option,
                        "no sampled record has a value there. Check its spelling and letter case, or "
                                + giveType(path));
            }
            _warnings.add(option + ": no sampled record has a value there.");
            return plain(asked, type, new PathStats());
        }
        if (type != DataType.JSON && stats.values().share(Kind.OBJECT) >= 0.5) {
            throw refusal(option, "it holds objects. Name the paths inside it, or write " + path + ":JSON.");
        }
        if (asked.accepts(DataType.TIMESTAMP, false)) {
            Optional<TimeChooser.Time> time =
                    type == null ? _times.chooseOther(path, stats) : Optional.of(time(path, stats, false, option));
            if (time.isPresent()) {
                return _chooser.chooseTime(time.get(), false);
            }
        }
        String whyNoType = ColumnChooser.whyNoType(stats);
        if (type == null && whyNoType != null) {
            throw refusal(option, whyNoType + " (" + stats.values().describeKinds() + "), so " + giveType(path));
        }
        return type == null || (whyNoType == null && _chooser.wouldChoose(path, stats, type, asked.multiValue()))
                ? _chooser.choose(path, stats)
                : plain(asked, type, stats);
    }

    private static String giveType(String path) {
        return "give a type, as in " + path + ":STRING. The types are " + String.join(", ", Steering.TYPES) + ".";
    }

    private ColumnChoice plain(Column asked, DataType type, PathStats stats) {

        String name = _chooser.freeName(asked.path());
        ValueStats values = asked.multiValue() ? stats.elements() : stats.values();
        ValueType numbers = ValueType.numeric(values);
        return new ColumnChoice(
                name,
                asked.path(),
                stats.spelling(),
                type,
                asked.multiValue(),
                type == DataType.STRING || type == DataType.JSON ? List.of() : values.missingWords(),
                type == DataType.JSON ? ColumnChoice.Storage.RAW : ColumnChoice.Storage.DICTIONARY,
                null,
                List.of(),
                "filled in " + percent(_profile.fill(stats)) + ", typed by --column",
                type.isNumeric() ? numbers.notation() : null,
                0,
                type.isNumeric() ? Caveats.of(asked.path(), name, numbers, values, _profile) : null);
    }

    private TimeChooser.Time time(String path, PathStats stats, boolean isTimeColumn, String option) {
        return _times.chooseDeclared(path, isTimeColumn)
                .orElseThrow(() -> refusal(
                        option,
                        "its values (" + stats.values().describeKinds() + ") are not times in a known format, or may"
                                + " be day-first or month-first. Run suggest without this option, make the column a"
                                + " TIMESTAMP in the schema, and give its pattern in dateFormats."));
    }

    /** Null if no sampled record has a value at the path. Fails if no record could ever fill a column there. */
    private @Nullable PathStats statsAt(String path, String option) {
        if (path.isEmpty() || path.contains("*")) {
            throw refusal(option, "a column takes one path, such as http.status, with no wildcard.");
        }
        for (KeyPattern drop : _steering.drops()) {
            if (drop.covers(path)) {
                throw refusal(option, "--drop " + drop + " drops that path. Leave out one of the two.");
            }
        }
        if (_chooser.isSuffixed(path)) {
            throw refusal(option, "a key with that suffix always goes to the unindexable extras.");
        }
        PathStats stats = _profile.paths().get(path);
        if (stats != null && stats.filled() > 0) {
            return stats;
        }
        String parent = _profile.parentOf(path);
        PathStats above = parent == null ? null : _profile.paths().get(parent);
        if (above != null && above.elements().count(Kind.OBJECT) > 0) {
            throw refusal(
                    option,
                    "it lies inside the array '" + parent + "'. Queries can name it as it is. To copy"
                            + " its values into a column, use columnsFromArrays in the table config.");
        }
        return null;
    }

    private static Failure refusal(String option, String why) {
        return new Failure("Cannot follow " + option + ": " + why);
    }

    List<String> warnings() {
        return _warnings;
    }
}
