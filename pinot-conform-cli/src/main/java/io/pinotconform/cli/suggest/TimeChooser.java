package io.pinotconform.cli.suggest;

import io.pinotconform.cli.profile.PathStats;
import io.pinotconform.cli.profile.Profile;
import io.pinotconform.cli.profile.TimeForms;
import io.pinotconform.cli.profile.ValueStats;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import org.apache.pinot.spi.data.FieldSpec.DataType;
import org.jspecify.annotations.Nullable;

/** Finds the path that tells when a record happened, and its unit or format. */
final class TimeChooser {
    /** A time column that most records lack would mislead retention and pruning. */
    private static final double MIN_FILL = 0.5;

    private static final Pattern OWN_TIME = Pattern.compile(
            "(?i)(.*\\.)?[@_$]?(event.?)?(t|ts|time|timestamp|date|datetime)(\\.\\$date|.?(ms|millis|unix.?nano))?"
                    + "|__REALTIME_TIMESTAMP");
    private static final Pattern SOME_TIME =
            Pattern.compile("(?i:.*(time|date|stamp|epoch|created|updated|^start$|[._ -](at|ts)$).*)|.*[a-z](At|Ts)");

    private static final Pattern OTHER_DATE = Pattern.compile(
            "(?i).*(date.?time|timestamp|datum|fecha|birth|expir|deadline|due|day$|[._ -]on$).*|[a-z]{3,}ed");

    /** Lengths of time, whose counts of nanoseconds or microseconds can lie in the range of an epoch. */
    private static final Pattern LENGTH_OF_TIME =
            Pattern.compile("(?i).*(monotonic|uptime|elapsed|duration|latency|timeout|(cpu|run|gc|wait).?time)[^.]*");

    private static final List<List<String>> OTLP_TIMES = List.of(
            List.of("timeUnixNano", "observedTimeUnixNano"), List.of("time_unix_nano", "observed_time_unix_nano"));

    private static final Pattern START = Pattern.compile("(?i).*(start|begin)[^.]*");

    /** {@code patterns} are those that {@code dateFormats} needs, if any. */
    record Time(String path, DataType type, String format, List<String> patterns, String reason, long fitting) {}

    private final Profile _profile;
    private final Set<String> _declared = new HashSet<>();
    private final List<String> _ambiguous = new ArrayList<>();

    TimeChooser(Profile profile) {
        _profile = profile;
    }

    /** Whether the path is named as the time of the record itself is, such as ts, and not as shippedAt. */
    static boolean namesOwnTime(String path) {
        return OWN_TIME.matcher(path).matches();
    }

    /** Whether the path is named as a date is. */
    static boolean namesDate(String path) {
        return (SOME_TIME.matcher(path).matches() && !path.matches("(?i).*time[^.]*"))
                || OTHER_DATE.matcher(path).matches();
    }

    /** The table's time column. */
    Optional<Time> choose(List<Map.Entry<String, PathStats>> candidates) {
        return candidates.stream()
                .filter(path -> _profile.fill(path.getValue()) >= MIN_FILL)
                .sorted(Comparator.<Map.Entry<String, PathStats>>comparingLong(
                                path -> -Math.round(_profile.fill(path.getValue()) * 10))
                        .thenComparing(path -> path.getValue().values().times().fineness() == 0)
                        .thenComparing(path -> !namesOwnTime(path.getKey()))
                        .thenComparing(path -> !SOME_TIME.matcher(path.getKey()).matches())
                        .thenComparing(path -> !START.matcher(path.getKey()).matches())
                        .thenComparing(path -> -path.getValue().values().times().fineness())
                        .thenComparing(path -> path.getKey().length()))
                .flatMap(path -> read(path.getKey(), path.getValue().values(), true).stream())
                .findFirst();
    }

    /**
     * OTLP's time and the observed one, which its specification takes where the first is missing or 0. Empty if the
     * records lack either, or if all are known to have the first.
     */
    List<Time> withFallback(boolean hasUnseenRecords) {
        for (List<String> paths : OTLP_TIMES) {
            PathStats own = _profile.paths().get(paths.get(0));
            if (own != null
                    && _profile.paths().containsKey(paths.get(1))
                    && (hasUnseenRecords || own.values().times().bestEpoch().getValue() < _profile.records())) {
                return paths.stream()
                        .map(path -> new Time(
                                path,
                                DataType.TIMESTAMP,
                                "TIMESTAMP",
                                List.of(TimeForms.wordFor(TimeUnit.NANOSECONDS)),
                                "epoch nanoseconds",
                                Objects.requireNonNull(_profile.paths().get(path))
                                        .values()
                                        .count()))
                        .toList();
            }
        }
        return List.of();
    }

    /** A further TIMESTAMP column, if the path holds times. */
    Optional<Time> chooseOther(String path, PathStats stats) {
        return read(path, stats.values(), false);
    }

    /** The time at a path that the user says holds one, whatever its name. */
    Optional<Time> chooseDeclared(String path, boolean isTimeColumn) {
        _declared.add(path);
        return read(path, Objects.requireNonNull(_profile.paths().get(path)).values(), isTimeColumn);
    }

    /** A path at which most records have a time, even one whose day cannot be told from its month. */
    @Nullable
    String anyTime() {
        return choose(List.copyOf(_profile.paths().entrySet()))
                .map(Time::path)
                .orElse(_ambiguous.isEmpty() ? null : _ambiguous.get(0));
    }

    /** Why there is no time column. */
    String whyNone() {
        return _ambiguous.isEmpty()
                ? "no path holds a time in at least half of the records"
                : _ambiguous.get(0)
                        + " may be day-first or month-first: make it a TIMESTAMP, and say which in dateFormats";
    }

    private Optional<Time> read(String path, ValueStats values, boolean isTimeColumn) {
        TimeForms forms = values.times();
        double needed = ValueType.needed(values) + (isTimeColumn ? forms.outOfRange() : 0);
        boolean namedSo = (namesOwnTime(path) || SOME_TIME.matcher(path).matches())
                && !LENGTH_OF_TIME.matcher(path).matches();
        // An id can lie in the range of a time, so a number needs a name to match.
        long numbers = namedSo || _declared.contains(path) ? forms.bestEpoch().getValue() : 0;
        if (forms.iso() + numbers >= needed
                && (numbers > 0 || forms.bestPatterns().size() != 1)) {
            if (numbers == 0) {
                return Optional.of(
                        new Time(path, DataType.TIMESTAMP, "TIMESTAMP", List.of(), "ISO-8601 text", forms.iso()));
            }
            TimeUnit unit = forms.bestEpoch().getKey();
            String form = "epoch " + unit.name().toLowerCase(Locale.ROOT)
                    + (forms.epochsArePlain() ? "" : ", quoted or with a fraction")
                    + (forms.iso() == 0 ? "" : ", or ISO-8601 text");
            if (forms.epochsArePlain() && unit == TimeUnit.MILLISECONDS) {
                return Optional.of(
                        new Time(path, DataType.TIMESTAMP, "TIMESTAMP", List.of(), form, forms.iso() + numbers));
            }
            // A LONG holds the number as it is, so that no original need be kept beside it.
            return Optional.of(
                    forms.epochsArePlain() && isTimeColumn
                            ? new Time(path, DataType.LONG, "EPOCH|" + unit, List.of(), form, forms.iso() + numbers)
                            : new Time(
                                    path,
                                    DataType.TIMESTAMP,
                                    "TIMESTAMP",
                                    List.of(TimeForms.wordFor(unit)),
                                    form,
                                    forms.iso() + numbers));
        }
        if (forms.bestCount() + forms.iso() < needed) {
            return Optional.empty();
        }
        if (forms.bestPatterns().size() > 1) {
            _ambiguous.add(path);
            return Optional.empty();
        }
        return Optional.of(new Time(
                path,
                DataType.TIMESTAMP,
                "TIMESTAMP",
                forms.bestPatterns(),
                "text as " + forms.bestPatterns().get(0),
                forms.bestCount() + forms.iso()));
    }
}
