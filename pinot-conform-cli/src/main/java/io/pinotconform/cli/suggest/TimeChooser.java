package io.pinotconform.cli.suggest;

import io.pinotconform.cli.profile.PathStats;
import io.pinotconform.cli.profile.Profile;
import io.pinotconform.cli.profile.TimeForms;
import io.pinotconform.cli.profile.ValueStats;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import org.apache.pinot.spi.data.FieldSpec.DataType;

/** Finds the path that tells when a record happened, and its unit or format. */
final class TimeChooser {
    /** A time column that most records lack would mislead retention and pruning. */
    private static final double MIN_FILL = 0.5;

    private static final Pattern OWN_TIME = Pattern.compile(
            "(?i)(.*\\.)?[@_$]?(event.?)?(t|ts|time|timestamp|date|datetime)(\\.\\$date|.?(ms|millis))?");
    private static final Pattern SOME_TIME =
            Pattern.compile("(?i:.*(time|date|stamp|epoch|created|updated|[._ -](at|ts)$).*)|.*[a-z](At|Ts)");

    /** {@code patterns} are those that {@code dateFormats} needs, if any. */
    record Time(String path, DataType type, String format, List<String> patterns, String reason) {}

    private final Profile _profile;
    private final List<String> _ambiguous = new ArrayList<>();

    TimeChooser(Profile profile) {
        _profile = profile;
    }

    Optional<Time> choose(List<Map.Entry<String, PathStats>> candidates) {
        return candidates.stream()
                .filter(path -> _profile.fill(path.getValue()) >= MIN_FILL)
                .sorted(Comparator.<Map.Entry<String, PathStats>>comparingLong(
                                path -> -Math.round(_profile.fill(path.getValue()) * 10))
                        .thenComparing(path -> !OWN_TIME.matcher(path.getKey()).matches())
                        .thenComparing(path -> !SOME_TIME.matcher(path.getKey()).matches())
                        .thenComparing(path -> path.getKey().length()))
                .flatMap(path -> read(path.getKey(), path.getValue().values()).stream())
                .findFirst();
    }

    /** Why there is no time column. */
    String whyNone() {
        return _ambiguous.isEmpty()
                ? "no path holds a time in at least half of the records"
                : _ambiguous.get(0)
                        + " may be day-first or month-first: make it a TIMESTAMP, and say which in dateFormats";
    }

    private Optional<Time> read(String path, ValueStats values) {
        double needed = values.count() * ColumnChooser.STABLE_SHARE;
        TimeForms forms = values.times();
        boolean namedSo =
                OWN_TIME.matcher(path).matches() || SOME_TIME.matcher(path).matches();
        // An id can lie in the range of a time, so a number needs a name to match.
        long numbers = namedSo ? forms.bestEpoch().getValue() : 0;
        if (forms.iso() + numbers >= needed) {
            TimeUnit unit =
                    numbers == 0 ? TimeUnit.MILLISECONDS : forms.bestEpoch().getKey();
            String epoch = "epoch " + unit.name().toLowerCase(Locale.ROOT);
            String form = numbers == 0 ? "ISO-8601 text" : forms.iso() == 0 ? epoch : epoch + " or ISO-8601 text";
            return Optional.of(
                    unit == TimeUnit.MILLISECONDS
                            ? new Time(path, DataType.TIMESTAMP, "TIMESTAMP", List.of(), form)
                            : new Time(path, DataType.LONG, "EPOCH|" + unit, List.of(), form));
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
                "text as " + forms.bestPatterns().get(0)));
    }
}
