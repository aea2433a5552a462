package io.pinotconform.cli.profile;

import io.pinotconform.config.ConformConfig;
import io.pinotconform.config.DateFormats;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import org.apache.pinot.spi.utils.JsonUtils;
import org.apache.pinot.spi.utils.TimeUtils;

/** Which ways of writing a time the values at one path follow. */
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
            "M/d/yyyy h:mm[:ss] a");

    private static final List<DateTimeFormatter> FORMATTERS = compile();
    private static final Pattern ISO = Pattern.compile(
            "\\d{4}-\\d\\d-\\d\\d([Tt ]\\d\\d:\\d\\d(:\\d\\d([.,]\\d+)?)?([Zz]|[+-]\\d\\d(:?\\d\\d)?)?)?");

    /** A form is given up after this many texts that miss it, unless nine times as many have matched. */
    private static final int PATIENCE = 20;

    private static final int MAX_TIME_CHARS = 40;

    /** A number before this is far more likely a count or a duration. */
    private static final long EARLIEST_MILLIS =
            Instant.parse("1995-01-01T00:00:00Z").toEpochMilli();

    /** They are a thousand apart, so at most one makes a number a likely time. */
    private static final List<TimeUnit> UNITS =
            List.of(TimeUnit.SECONDS, TimeUnit.MILLISECONDS, TimeUnit.MICROSECONDS, TimeUnit.NANOSECONDS);

    /** One count for each pattern, and the last for ISO-8601. */
    private final long[] _matches = new long[PATTERNS.size() + 1];

    private final Map<TimeUnit, Long> _epochs = new EnumMap<>(TimeUnit.class);
    private long _texts;

    /** Through the config, so that a pattern means here what it will mean to the table. */
    private static List<DateTimeFormatter> compile() {
        ConformConfig config =
                ConformConfig.parse(JsonUtils.objectToJsonNode(Map.of("dateFormats", Map.of("t", PATTERNS))));
        DateFormats formats =
                Objects.requireNonNull(config.policies().dateFormats().get("t"));
        return formats.patterns();
    }

    void add(String text) {
        for (int form = 0; form < _matches.length && text.length() <= MAX_TIME_CHARS; form++) {
            if (_texts - _matches[form] < PATIENCE + _matches[form] / 9 && follows(text, form)) {
                _matches[form]++;
            }
        }
        _texts++;
    }

    void add(long number) {
        for (TimeUnit unit : UNITS) {
            long millis = unit.toMillis(number);
            if (millis >= EARLIEST_MILLIS && TimeUtils.timeValueInValidRange(millis)) {
                _epochs.merge(unit, 1L, Long::sum);
            }
        }
    }

    private static boolean follows(String text, int form) {
        if (form == PATTERNS.size()) {
            return ISO.matcher(text).matches();
        }
        try {
            FORMATTERS.get(form).parse(text);
            return true;
        } catch (DateTimeException e) {
            return false;
        }
    }

    void merge(TimeForms other) {
        _texts += other._texts;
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

    public long iso() {
        return _matches[PATTERNS.size()];
    }

    /** The texts that the best of the other patterns reads. */
    public long bestCount() {
        return Arrays.stream(_matches, 0, PATTERNS.size()).max().orElse(0);
    }

    /** The patterns that read that many. If there are several, the data does not say which is meant. */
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
