package io.pinotconform.config.internal;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.apache.pinot.spi.utils.JsonUtils;

/** One column's entry in {@code dateFormats}. Immutable. */
public final class DateFormats {
    /** No patterns, and UTC. */
    public static final DateFormats NONE =
            new DateFormats(JsonUtils.newArrayNode(), List.of(), List.of(), false, ZoneOffset.UTC);

    private static final String DOT_NET = "dotNet";

    private static final Map<String, TimeUnit> EPOCHS = Map.of(
            "epochSeconds", TimeUnit.SECONDS,
            "epochMillis", TimeUnit.MILLISECONDS,
            "epochMicros", TimeUnit.MICROSECONDS,
            "epochNanos", TimeUnit.NANOSECONDS);

    /** In the afternoon, so that a pattern that loses it shows. */
    private static final ZonedDateTime SAMPLE = ZonedDateTime.parse("2026-11-23T15:45:56+01:00[Europe/Paris]");

    private final JsonNode _written;
    private final List<DateTimeFormatter> _patterns;
    private final List<TimeUnit> _epochUnits;
    private final boolean _readsDotNet;
    private final ZoneId _zone;

    private DateFormats(
            JsonNode written,
            List<DateTimeFormatter> patterns,
            List<TimeUnit> epochUnits,
            boolean readsDotNet,
            ZoneId zone) {
        _written = written;
        _epochUnits = epochUnits;
        _readsDotNet = readsDotNet;
        _patterns = patterns;
        _zone = zone;
    }

    /** The value is an array of patterns, or an object of {@code patterns} and {@code zone}. */
    static DateFormats read(OptionReader parent, String column, JsonNode value) {
        String name = "dateFormats." + column;
        OptionReader options = parent.nested(
                name, value.isObject() ? value : JsonUtils.newObjectNode().set("patterns", value));
        List<DateTimeFormatter> patterns = new ArrayList<>();
        List<TimeUnit> epochUnits = new ArrayList<>();
        boolean readsDotNet = false;
        for (String pattern : options.texts("patterns")) {
            try {
                if (EPOCHS.containsKey(pattern)) {
                    epochUnits.add(EPOCHS.get(pattern));
                } else if (pattern.equals(DOT_NET)) {
                    readsDotNet = true;
                } else {
                    patterns.add(compile(pattern));
                }
            } catch (IllegalArgumentException | DateTimeException e) {
                options.problem(name + " has the pattern '" + pattern + "', which cannot be used: " + e.getMessage()
                        + ". Write one such as dd/MM/yyyy HH:mm:ss, in the letters of Java's DateTimeFormatter,"
                        + " or one of epochSeconds, epochMillis, epochMicros, epochNanos and dotNet.");
            }
        }
        String zone = options.text("zone", "UTC");
        options.finish();
        try {
            return new DateFormats(
                    value.deepCopy(), List.copyOf(patterns), List.copyOf(epochUnits), readsDotNet, ZoneId.of(zone));
        } catch (DateTimeException e) {
            options.problem(name + " has the unknown zone '" + zone + "'. Write one such as Europe/Paris or +02:00.");
            return NONE;
        }
    }

    /** Takes what {@link #toJson} gave. */
    public static DateFormats fromJson(JsonNode value) {
        return read(new OptionReader(null, new ArrayList<>()), "", value);
    }

    public JsonNode toJson() {
        return _written.deepCopy();
    }

    private static DateTimeFormatter compile(String pattern) {
        DateTimeFormatter formatter = new DateTimeFormatterBuilder()
                .parseCaseInsensitive()
                .appendPattern(pattern)
                // Checked against the calendar, yyyy is the year of an era, and needs one.
                .parseDefaulting(ChronoField.ERA, 1)
                .toFormatter(Locale.ENGLISH)
                .withResolverStyle(ResolverStyle.STRICT);
        String letters = pattern.replaceAll("'[^']*'", "");
        if (letters.matches(".*[zv].*")) {
            throw new IllegalArgumentException("zone names such as CST are ambiguous, so use XXX, VV or 'zone'");
        }
        TemporalAccessor parsed = formatter.parse(formatter.format(SAMPLE));
        LocalDate date = parsed.query(TemporalQueries.localDate());
        if (!SAMPLE.toLocalDate().equals(date)) {
            throw new IllegalArgumentException("it does not give a year (yyyy), a month (MM) and a day (dd)");
        }
        if (letters.matches(".*[HhKkmsSa].*") && parsed.query(TemporalQueries.localTime()) == null) {
            throw new IllegalArgumentException("it does not give the hour (HH, or hh with a)");
        }
        return formatter;
    }

    public List<DateTimeFormatter> patterns() {
        return _patterns;
    }

    /** What a number may count since 1970. With none, it counts the column's own unit. */
    public List<TimeUnit> epochUnits() {
        return _epochUnits;
    }

    /** Whether {@code /Date(1700000000000)/} is a time. */
    public boolean readsDotNet() {
        return _readsDotNet;
    }

    /** The zone of a text that names none. */
    public ZoneId zone() {
        return _zone;
    }
}
