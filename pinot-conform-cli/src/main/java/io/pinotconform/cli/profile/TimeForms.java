package io.pinotconform.cli.profile;

import com.google.common.collect.Maps;
import io.pinotconform.config.ConformConfig;
import io.pinotconform.config.DateFormats;
import io.pinotconform.engine.internal.inspect.TimeFits;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import org.apache.pinot.spi.utils.JsonUtils;

/** Counts the values at one path that would fill a table's time column, for each way of writing a time. */
public final class TimeForms {
    /** What logs write besides ISO-8601. With both day-first and month-first, the data must tell them apart. */
    private static final List<String> PATTERNS = List.of(
            "dd/MMM/yyyy:HH:mm:ss Z",
            "EEE, d MMM yyyy HH:mm:ss Z",
            "EEE, d MMM yyyy HH:mm:ss 'GMT'",
            "yyyy-MM-dd HH:mm:ss Z",
            "yyyy-MM-dd HH:mm:ss 'UTC'",
            "yyyy/MM/dd[ HH:mm[:ss[.SSS]]]",
            "d.M.yyyy[ H:mm[:ss]]",
            "d/M/yyyy[ H:mm[:ss]]",
            "M/d/yyyy[ H:mm[:ss]]",
            "M/d/yyyy h:mm[:ss] a",
            "dotNet");

    private static final List<TimeFits> PATTERN_COLUMNS =
            PATTERNS.stream().map(TimeForms::columnWith).toList();
    private static final TimeFits ISO_COLUMN = new TimeFits(TimeUnit.MILLISECONDS, DateFormats.NONE);

    /** A form is given up after this many strings that miss it, unless nine times as many have matched. */
    private static final int PATIENCE = 20;

    private static final int MAX_TIME_CHARS = 40;

    /** A number before this is far more likely a count or a duration. */
    private static final long EARLIEST_MILLIS =
            Instant.parse("1995-01-01T00:00:00Z").toEpochMilli();

    /** The words of {@code dateFormats}. The units are 1,000 apart, so at most one makes a number a likely time. */
    private static final Map<TimeUnit, String> EPOCH_WORDS = Map.of(
            TimeUnit.SECONDS, "epochSeconds",
            TimeUnit.MILLISECONDS, "epochMillis",
            TimeUnit.MICROSECONDS, "epochMicros",
            TimeUnit.NANOSECONDS, "epochNanos");

    private static final Map<TimeUnit, TimeFits> EPOCH_COLUMNS =
            Maps.toMap(EPOCH_WORDS.keySet(), unit -> new TimeFits(unit, DateFormats.NONE));

    /** One count for each pattern, and the last for ISO-8601. */
    private final long[] _matches = new long[PATTERNS.size() + 1];

    private final Map<TimeUnit, Long> _epochs = new EnumMap<>(TimeUnit.class);
    private long _texts;
    private boolean _epochsArePlain = true;

    /** A TIMESTAMP column whose entry in {@code dateFormats} is this pattern. */
    private static TimeFits columnWith(String pattern) {
        ConformConfig config =
                ConformConfig.parse(JsonUtils.objectToJsonNode(Map.of("dateFormats", Map.of("t", List.of(pattern)))));
        return new TimeFits(
                TimeUnit.MILLISECONDS,
                Objects.requireNonNull(config.policies().dateFormats().get("t")));
    }

    void add(String text) {
        for (int form = 0; form < _matches.length && text.length() <= MAX_TIME_CHARS; form++) {
            if (_texts - _matches[form] < PATIENCE + _matches[form] / 9 && follows(text, form)) {
                _matches[form]++;
            }
        }
        _texts++;
    }

    /** Takes the whole part of a number. It is plain if it has neither quotes nor a fraction. */
    void add(long number, boolean isPlain) {
        if (TimeUnit.SECONDS.toMillis(number) < EARLIEST_MILLIS) {
            return;
        }
        EPOCH_COLUMNS.forEach((unit, column) -> {
            if (unit.toMillis(number) >= EARLIEST_MILLIS && column.takes(number)) {
                _epochs.merge(unit, 1L, Long::sum);
                _epochsArePlain &= isPlain;
            }
        });
    }

    /** Every column reads ISO-8601, so such a string does not count for a pattern. */
    private static boolean follows(String text, int form) {
        return form == PATTERNS.size()
                ? ISO_COLUMN.takesDate(text)
                : PATTERN_COLUMNS.get(form).takesDate(text) && !ISO_COLUMN.takesDate(text);
    }

    void merge(TimeForms other) {
        _texts += other._texts;
        _epochsArePlain &= other._epochsArePlain;
        other._epochs.forEach((unit, count) -> _epochs.merge(unit, count, Long::sum));
        for (int form = 0; form < _matches.length; form++) {
            _matches[form] += other._matches[form];
        }
    }

    /** The unit in which most numbers are likely times, with their count. */
    public Map.Entry<TimeUnit, Long> bestEpoch() {
        return _epochs.entrySet().stream()
                .max(Map.Entry.comparingByValue())
                .orElse(Map.entry(TimeUnit.MILLISECONDS, 0L));
    }

    /** Whether every likely epoch is a whole number without quotes. */
    public boolean epochsArePlain() {
        return _epochsArePlain;
    }

    /** How {@code dateFormats} names an epoch in the unit. */
    public static String wordFor(TimeUnit unit) {
        return Objects.requireNonNull(EPOCH_WORDS.get(unit));
    }

    public long iso() {
        return _matches[PATTERNS.size()];
    }

    /** The number of strings that the best pattern reads. */
    public long bestCount() {
        return Arrays.stream(_matches, 0, PATTERNS.size()).max().orElse(0);
    }

    /**
     * The patterns that read {@link #bestCount} strings. If there are several, the data does not say which is meant.
     */
    public List<String> bestPatterns() {
        List<String> best = new ArrayList<>();
        for (int form = 0; form < PATTERNS.size(); form++) {
            if (_matches[form] > 0 && _matches[form] == bestCount()) {
                best.add(PATTERNS.get(form));
            }
        }
        return best;
    }
}
