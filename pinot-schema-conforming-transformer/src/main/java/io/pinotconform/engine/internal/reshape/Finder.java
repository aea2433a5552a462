package io.pinotconform.engine.internal.reshape;

import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import io.pinotconform.config.internal.KeyPattern;
import io.pinotconform.json.JsonText;
import java.util.BitSet;
import java.util.List;
import org.apache.commons.lang3.CharUtils;

/**
 * Finds the matches of one entry of {@code patternsToRedact}. RE2/J is slow, so each named one first counts characters.
 * Immutable.
 */
final class Finder {
    /** With the character that stands for a byte which is not UTF-8. */
    private static final String WORD = "\\pL\\pM\\pN\\x{FFFD}";

    private static final String LOCAL_PART = "[" + WORD + "._%+-]+";
    private static final Pattern EMAIL =
            Pattern.compile(LOCAL_PART + "(?:'" + LOCAL_PART + ")?@(?:[" + WORD + "-]+\\.)+\\pL{2,}");
    private static final Pattern DOTTED_NUMBERS = Pattern.compile("\\d+(?:\\.\\d+){3,}");

    /** A form writes a space as a plus, and a page as a no-break space. */
    private static final String CARD_SEPARATORS = " +\u00A0-";

    private static final Pattern DIGIT_GROUPS = Pattern.compile("\\d+(?:[" + CARD_SEPARATORS + "]\\d+)*");

    private static final int OCTETS = 4;
    private static final int MAX_OCTET = 255;
    private static final int MIN_CARD_DIGITS = 13;
    private static final int MAX_CARD_DIGITS = 19;
    private static final int FIRST_GROUP_DIGITS = 4;
    private static final int MAX_GROUP_DIGITS = 6;

    private Finder() {}

    /** Sets the positions of the characters that match. */
    interface Search {
        void mark(String text, BitSet found);
    }

    static Search of(String entry) {
        switch (entry) {
            case "email":
                return Finder::markEmails;
            case "ipv4":
                return Finder::markAddresses;
            case "card":
                return Finder::markCards;
            default:
                Pattern pattern = Pattern.compile(entry);
                return (text, found) -> markAll(pattern, text, found);
        }
    }

    private static void markAll(Pattern pattern, String text, BitSet found) {
        for (Matcher match = pattern.matcher(text); match.find(); ) {
            found.set(match.start(), match.end());
        }
    }

    private static void markEmails(String text, BitSet found) {
        if (text.indexOf('@') >= 0) {
            markAll(EMAIL, text, found);
        }
    }

    private static void markAddresses(String text, BitSet found) {
        if (longestRun(text, ".") < OCTETS || text.indexOf('.') == text.lastIndexOf('.')) {
            return;
        }
        for (Matcher match = DOTTED_NUMBERS.matcher(text); match.find(); ) {
            List<String> parts = KeyPattern.split(match.group());
            if (parts.size() == OCTETS
                    && parts.stream().allMatch(part -> part.length() < OCTETS && Integer.parseInt(part) <= MAX_OCTET)) {
                found.set(match.start(), match.end());
            }
        }
    }

    private static void markCards(String text, BitSet found) {
        if (longestRun(text, CARD_SEPARATORS) < MIN_CARD_DIGITS) {
            return;
        }
        for (Matcher run = DIGIT_GROUPS.matcher(text); run.find(); ) {
            for (int start = run.start(); start < run.end(); start = endOfDigits(text, start) + 1) {
                // Card numbers begin with 2 to 6, which leaves out epoch times. After a letter the digits are part of
                // an id.
                if (JsonText.isOneOf(text.charAt(start), "23456") && !isLetterAt(text, start - 1)) {
                    markCardsAt(text, start, run.end(), found);
                }
            }
        }
    }

    /** A card is one group of digits, or short groups of which the first has four. Other numbers may follow it. */
    private static void markCardsAt(String text, int start, int limit, BitSet found) {
        int digits = 0;
        for (int group = start; group < limit; ) {
            int end = endOfDigits(text, group);
            digits += end - group;
            if (digits > MAX_CARD_DIGITS || (group > start && end - group > MAX_GROUP_DIGITS)) {
                return;
            }
            if (digits >= MIN_CARD_DIGITS && !isLetterAt(text, end) && passesLuhn(text, start, end)) {
                found.set(start, end);
            }
            if (group == start ? digits != FIRST_GROUP_DIGITS : end - group < FIRST_GROUP_DIGITS) {
                return;
            }
            group = end + 1;
        }
    }

    private static boolean passesLuhn(String text, int start, int end) {
        int sum = 0;
        boolean doubles = false;
        for (int i = end - 1; i >= start; i--) {
            if (JsonText.isDigit(text.charAt(i))) {
                int value = (text.charAt(i) - '0') * (doubles ? 2 : 1);
                sum += value / 10 + value % 10;
                doubles = !doubles;
            }
        }
        return sum % 10 == 0;
    }

    /** The most digits that have only these separators between them. */
    private static int longestRun(String text, String separators) {
        int longest = 0;
        int run = 0;
        for (int i = 0; i < text.length(); i++) {
            if (JsonText.isDigit(text.charAt(i))) {
                longest = Math.max(longest, ++run);
            } else if (run > 0 && !JsonText.isOneOf(text.charAt(i), separators)) {
                run = 0;
            }
        }
        return longest;
    }

    private static int endOfDigits(String text, int start) {
        int end = start;
        while (end < text.length() && JsonText.isDigit(text.charAt(end))) {
            end++;
        }
        return end;
    }

    private static boolean isLetterAt(String text, int index) {
        return index >= 0 && index < text.length() && CharUtils.isAsciiAlpha(text.charAt(index));
    }
}
