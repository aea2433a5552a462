package io.pinotconform.cli.profile;

import com.google.common.collect.Maps;
import com.google.common.collect.Range;
import io.pinotconform.config.internal.BlockOptions;
import io.pinotconform.config.internal.DateFormats;
import io.pinotconform.engine.internal.inspect.TimeFits;
import java.time.Instant;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.pinot.spi.utils.JsonUtils;
import org.jspecify.annotations.Nullable;

/** Counts the values at one path that would fill a table's time column, for each way of writing a time. */
public final class TimeForms {
    /** What logs write besides ISO-8601. */
    private static final List<String> LOG_PATTERNS = List.of(
            "dd/MMM/yyyy:HH:mm:ss Z",
            "EEE, d MMM yyyy HH:mm:ss Z",
            "EEE, d MMM yyyy HH:mm:ss 'GMT'",
            "EEE MMM [ ]d HH:mm:ss[ 'UTC'][ Z] yyyy",
            "yyyy-MM-dd HH:mm:ss,SSS",
            "yyyy/MM/dd[ HH:mm[:ss[.SSS]]]",
            "yyyy-MM-dd h:mm[:ss] a",
            "yyyy.MM.dd[ H:mm[:ss]]",
            "d.M.yyyy[ H:mm[:ss]]",
            "dd.MM.yy[ H:mm[:ss]]",
            "dotNet");

    /** What people write. Each may be followed by a time of day. */
    private static final List<String> DATES = List.of(
            "d [MMMM][MMM][,] yyyy",
            "[EEEE, ][EEE, ][MMMM][MMM] d[,] yyyy",
            "d-MMM-yyyy",
            "d-MMM-yy",
            "d/MMM/yyyy",
            "d/M/yyyy",
            "M/d/yyyy",
            "d/M/yy",
            "M/d/yy",
            "d-M-yyyy",
            "M-d-yyyy");

    private static final List<String> PATTERNS = Stream.concat(
                    LOG_PATTERNS.stream(),
                    DATES.stream().flatMap(date -> Stream.of(date + "[[,] H:mm[:ss[.SSS]]]", date + "[,] h:mm[:ss] a")))
            .toList();

    private static final int ISO = PATTERNS.size();

    /** A day, a minute and a second, in milliseconds. */
    private static final long[] STEPS = {86_400_000, 60_000, 1_000};

    /** One reading of the other order in this many shows that a column mixes day-first and month-first. */
    private static final int MIXED_ORDER = 10;

    private static final List<TimeFits> PATTERN_COLUMNS =
            PATTERNS.stream().map(TimeForms::columnWith).toList();
    private static final TimeFits ISO_COLUMN = new TimeFits(TimeUnit.MILLISECONDS, DateFormats.NONE);

    /** A form is given up after this many strings that miss it, unless twice as many have matched. */
    private static final int PATIENCE = 20;

    private static final int MAX_TIME_CHARS = 72;
    private static final int MIN_TIME_CHARS = 6;

    /** So many strings are looked at for why they are no times. */
    private static final int TEXTS_FOR_DOUBTS = 1000;

    private static final Pattern DATE =
            Pattern.compile("(\\d{4}([-/.])\\d\\d?\\2\\d\\d?|\\d\\d?([-/.])\\d\\d?\\3\\d{4}|\\d\\d?/\\d\\d?/\\d\\d"
                    + "|(\\d\\d?[ /-])?\\p{Alpha}{3,9}[ /-](\\d\\d?,? )?(19|20)\\d\\d)"
                    + "([T, ]+\\d\\d?:\\d\\d[\\d:.,]*( ?[AaPp][Mm])?( ?[+-][\\d:]+)?( ?[A-Z][\\w/]*)?)?");
    private static final Pattern ZONE_NAME =
            Pattern.compile("\\d{4}-\\d\\d-\\d\\d.\\d\\d:[\\d:.,]+ ((?![AP]M)[A-Z]{3,5})");

    /** Excel's counts of days from 1954 to 2064. */
    private static final Range<Long> SERIAL_DATES = Range.closed(20_000L, 60_000L);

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

    /** The counts of each pattern that has read a string, and of ISO-8601. */
    private final Map<Integer, Matches> _matches = new TreeMap<>();

    private static final class Matches {
        private long _all;

        /** Those that no other pattern reads. */
        private long _alone;

        /** Those that a table's time column takes. */
        private long _inRange;
    }

    private final Map<TimeUnit, Long> _epochs = new EnumMap<>(TimeUnit.class);
    private long _texts;
    private long _datesAmongFirst;
    private long _datesNotIso;
    private long _serialDates;
    private @Nullable String _unreadZone;
    private int _fineness;
    private boolean _epochsArePlain = true;

    /** A TIMESTAMP column whose entry in {@code dateFormats} is this pattern. */
    private static TimeFits columnWith(String pattern) {
        BlockOptions config =
                BlockOptions.parse(JsonUtils.objectToJsonNode(Map.of("dateFormats", Map.of("t", List.of(pattern)))));
        return new TimeFits(
                TimeUnit.MILLISECONDS,
                Objects.requireNonNull(config.policies().dateFormats().get("t")));
    }

    void add(String text) {
        if (text.length() >= MIN_TIME_CHARS
                && text.length() <= MAX_TIME_CHARS
                && (_texts < PATIENCE || !_matches.isEmpty())
                && !match(text, ISO, ISO_COLUMN)) {
            _datesNotIso += DATE.matcher(text).matches() ? 1 : 0;
            // Every column reads ISO-8601, so only other strings count for a pattern.
            int readers = 0;
            int reader = 0;
            for (int form = 0; form < ISO; form++) {
                if (match(text, form, PATTERN_COLUMNS.get(form))) {
                    readers++;
                    reader = form;
                }
            }
            if (readers == 1) {
                matches(reader)._alone++;
            }
        }
        if (_texts++ < TEXTS_FOR_DOUBTS
                && text.length() <= MAX_TIME_CHARS
                && DATE.matcher(text).matches()) {
            _datesAmongFirst++;
            Matcher zone = ZONE_NAME.matcher(text);
            _unreadZone = zone.matches() && ISO_COLUMN.countOf(text) == null ? zone.group(1) : _unreadZone;
        }
    }

    private boolean match(String text, int form, TimeFits column) {
        // ISO-8601 is tried for as long as any pattern is.
        long matched = iso() + (form == ISO ? bestCount() : count(form));
        Long millis = _texts - matched < PATIENCE + matched / 2 ? column.countOf(text) : null;
        if (millis == null) {
            return false;
        }
        matches(form)._all++;
        matches(form)._inRange += ISO_COLUMN.takes(millis) ? 1 : 0;
        refine(millis);
        return true;
    }

    private void refine(long millis) {
        while (_fineness < STEPS.length && millis % STEPS[_fineness] != 0) {
            _fineness++;
        }
    }

    private Matches matches(int form) {
        return _matches.computeIfAbsent(form, unused -> new Matches());
    }

    private long count(int form) {
        Matches matches = _matches.get(form);
        return matches == null ? 0 : matches._all;
    }

    /** Takes the whole part of a number. It is plain if it has neither quotes nor a fraction. */
    void add(long number, boolean isPlain) {
        _serialDates += SERIAL_DATES.contains(number) ? 1 : 0;
        if (TimeUnit.SECONDS.toMillis(number) < EARLIEST_MILLIS) {
            return;
        }
        EPOCH_COLUMNS.forEach((unit, column) -> {
            if (unit.toMillis(number) >= EARLIEST_MILLIS && column.takes(number)) {
                _epochs.merge(unit, 1L, Long::sum);
                _epochsArePlain &= isPlain;
                refine(unit.toMillis(number));
            }
        });
    }

    void merge(TimeForms other) {
        _texts += other._texts;
        _datesAmongFirst += other._datesAmongFirst;
        _datesNotIso += other._datesNotIso;
        _serialDates += other._serialDates;
        _unreadZone = _unreadZone == null ? other._unreadZone : _unreadZone;
        _epochsArePlain &= other._epochsArePlain;
        other._epochs.forEach((unit, count) -> _epochs.merge(unit, count, Long::sum));
        _fineness = Math.max(_fineness, other._fineness);
        other._matches.forEach((form, theirs) -> {
            Matches own = matches(form);
            own._all += theirs._all;
            own._alone += theirs._alone;
            own._inRange += theirs._inRange;
        });
    }

    /** The unit in which most numbers are likely times, with their count. */
    public Map.Entry<TimeUnit, Long> bestEpoch() {
        return _epochs.entrySet().stream()
                .max(Map.Entry.comparingByValue())
                .orElse(Map.entry(TimeUnit.MILLISECONDS, 0L));
    }

    /** Whether most strings look like dates, in whatever forms. */
    public boolean lookLikeDates() {
        return _datesAmongFirst * 2 > Math.min(_texts, TEXTS_FOR_DOUBTS);
    }

    /** Whether a column with these patterns leaves some strings unread that look like dates. */
    public boolean hasDatesBeyond(List<String> patterns) {
        return _datesNotIso > (patterns.equals(bestPatterns()) ? bestCount() : 0);
    }

    /** The numbers that could be Excel's dates. */
    public long serialDates() {
        return _serialDates;
    }

    /** A zone's name that kept a time from being read, or null. */
    public @Nullable String unreadZone() {
        return _unreadZone;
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
        return count(ISO);
    }

    /** 0 if every time is a whole day, 1 for whole minutes, 2 for whole seconds, and else 3. */
    public int fineness() {
        return _fineness;
    }

    /** The pattern that reads most strings, or -1. */
    private int best() {
        int best = -1;
        for (int form : _matches.keySet()) {
            best = form != ISO && count(form) > count(best) ? form : best;
        }
        return best;
    }

    /** The number of strings that the best pattern reads. */
    public long bestCount() {
        return count(best());
    }

    /** The dates, in ISO-8601 or the best pattern, that are too early or too late for a table's time column. */
    public long outOfRange() {
        return Stream.of(ISO, best())
                .filter(_matches::containsKey)
                .mapToLong(form -> count(form) - matches(form)._inRange)
                .sum();
    }

    /** The best pattern. If the data does not tell day-first from month-first, also the one of the other order. */
    public List<String> bestPatterns() {
        int best = best();
        if (best < 0) {
            return List.of();
        }
        String pattern = PATTERNS.get(best);
        int rival = PATTERNS.indexOf(pattern.replaceFirst("^([dM])([/-])([dM])\\2", "$3$2$1$2"));
        boolean isContested =
                rival != best && count(rival) > 0 && matches(rival)._alone * MIXED_ORDER >= matches(best)._alone;
        return isContested ? List.of(pattern, PATTERNS.get(rival)) : List.of(pattern);
    }
}
