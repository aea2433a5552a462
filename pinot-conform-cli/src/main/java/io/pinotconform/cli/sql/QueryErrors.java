package io.pinotconform.cli.sql;

import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Puts what Pinot says of a failed query into the user's terms. */
public final class QueryErrors {
    private static final String CLASS =
            "(?:java|javax|org\\.apache|com\\.google|io\\.pinotconform)(?:\\.[a-z]\\w*)*\\.";

    /**
     * In order: the places where Pinot caught it, the names of exceptions, casts, and the packages of other classes.
     */
    private static final List<Map.Entry<Pattern, String>> REPLACEMENTS = Stream.of(
                    Map.entry(
                            "Caught exception while (?:doing operator|processing)[^:]*: (?:class \\S+(?: on"
                                    + " segment [^:]*)?: )?",
                            ""),
                    Map.entry("(?:" + CLASS + ")?\\b[A-Z]\\w*(?:Exception|Error): ", ""),
                    Map.entry(
                            "Cannot invoke \"Object.toString\\(\\)\" because \"result\" is null",
                            "Pinot cannot work out a string for a group where it is NULL. Put the whole"
                                    + " expression in GROUP BY."),
                    Map.entry(
                            "(?s)class \\S+ cannot be cast to class \\S+.*",
                            "a function was given a value of a type that it does not take."),
                    Map.entry("(?:class )?" + CLASS, ""))
            .map(entry -> Map.entry(Pattern.compile(entry.getKey()), entry.getValue()))
            .toList();

    private QueryErrors() {}

    public static String explain(String message) {
        String plain = message;
        for (Map.Entry<Pattern, String> replacement : REPLACEMENTS) {
            plain = replacement.getKey().matcher(plain).replaceAll(replacement.getValue());
        }
        return "The query failed: " + plain;
    }
}
