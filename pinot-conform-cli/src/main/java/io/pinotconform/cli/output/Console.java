package io.pinotconform.cli.output;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.Writer;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Results go to {@code out}, which reports a full disk or a closed pipe by throwing. All else goes to {@code err}. */
public record Console(Writer out, PrintWriter err) {
    /** Control characters, line breaks, and the marks that reorder the text around them. */
    private static final Pattern UNPRINTABLE =
            Pattern.compile("[\\p{Cc}\\p{Zl}\\p{Zp}\\x{202A}-\\x{202E}\\x{2066}-\\x{2069}]");

    /** Prints a line of the result. */
    public void println(String line) throws IOException {
        out.write(line);
        out.write('\n');
    }

    /** Tells the user something that is not the result. The text may quote data, and may have several lines. */
    public void note(String text) {
        text.lines().map(Console::printable).forEach(err::println);
        err.flush();
    }

    /** The text on one line, with escapes for what a terminal would act on. */
    public static String printable(String text) {
        return UNPRINTABLE
                .matcher(text)
                .replaceAll(
                        found -> Matcher.quoteReplacement(escape(found.group().charAt(0))));
    }

    /** As in "1 record" and "9,412 records". */
    public static String count(long number, String noun) {
        return String.format(Locale.ROOT, "%,d %s%s", number, noun, number == 1 ? "" : "s");
    }

    /** As in "97%", and "0.3%" or "99.7%" near the ends, so that few is not shown as none nor most as all. */
    public static String percent(double share) {
        if (share > 0 && share < 0.001) {
            return "<0.1%";
        }
        boolean nearEnd = (share > 0 && share < 0.1) || (share > 0.99 && share < 1);
        return String.format(
                Locale.ROOT, nearEnd ? "%.1f%%" : "%.0f%%", nearEnd ? Math.floor(1000 * share) / 10 : 100 * share);
    }

    private static String escape(char character) {
        return switch (character) {
            case '\n' -> "\\n";
            case '\r' -> "\\r";
            case '\t' -> "\\t";
            default -> String.format(Locale.ROOT, "\\u%04x", (int) character);
        };
    }
}
