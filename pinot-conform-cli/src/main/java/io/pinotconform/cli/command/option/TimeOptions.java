package io.pinotconform.cli.command.option;

import io.pinotconform.cli.segment.TimeWindow;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.ChronoUnit;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that choose rows by their times. */
public final class TimeOptions {
    private static final DateTimeFormatter ISO = new DateTimeFormatterBuilder()
            .append(DateTimeFormatter.ISO_LOCAL_DATE)
            .optionalStart()
            .appendLiteral('T')
            .append(DateTimeFormatter.ISO_LOCAL_TIME)
            .optionalStart()
            .appendOffsetId()
            .optionalEnd()
            .optionalEnd()
            .parseDefaulting(ChronoField.HOUR_OF_DAY, 0)
            .toFormatter(Locale.ROOT)
            .withResolverStyle(ResolverStyle.STRICT)
            .withZone(ZoneOffset.UTC);

    @Option(
            names = "--from",
            paramLabel = "TIME",
            description = "Only rows at or after this time: an ISO date, a date and time, or epoch milliseconds."
                    + " Without an offset it is UTC.")
    private @Nullable String _from;

    @Option(names = "--to", paramLabel = "TIME", description = "Only rows before this time (exclusive).")
    private @Nullable String _to;

    public TimeWindow window() {
        TimeWindow window = new TimeWindow(
                _from == null ? Long.MIN_VALUE : millis("--from", _from),
                _to == null ? Long.MAX_VALUE : millis("--to", _to));
        if (window.from() >= window.to()) {
            throw new WrongCall("--to must be later than --from, because it is itself left out.");
        }
        return window;
    }

    /** How the options were understood, as in "at or after 2024-03-01T00:00:00Z". Empty if there are none. */
    public String describe() {
        TimeWindow window = window();
        return (_from == null ? "" : "at or after " + Instant.ofEpochMilli(window.from()))
                + (_from == null || _to == null ? "" : " and ")
                + (_to == null ? "" : "before " + Instant.ofEpochMilli(window.to()));
    }

    private static long millis(String option, String text) {
        try {
            if (text.matches("-?[0-9]+")) {
                return Long.parseLong(text);
            }
            Instant time = ISO.parse(text, Instant::from);
            if (!time.truncatedTo(ChronoUnit.MILLIS).equals(time)) {
                throw new WrongCall(option + " is finer than a millisecond. Give at most three decimals.");
            }
            return time.toEpochMilli();
        } catch (DateTimeException | NumberFormatException | ArithmeticException e) {
            throw new WrongCall(option + " is '" + text + "', which is no time. Write it like 2024-03-01,"
                    + " 2024-03-01T09:30, 2024-03-01T09:30:00+01:00 or 1709281800000.");
        }
    }
}
