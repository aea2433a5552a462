package io.pinotconform.config.internal;

import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** What changes a record's values before it is conformed. Immutable. */
public final class ReshapeOptions {
    public static final String KEEP_SHAPE = "keepShape";
    public static final String TEXT_LINES = "textLines";

    /** The entries of {@code patternsToRedact} that are not regular expressions. */
    public static final List<String> PATTERN_NAMES = List.of("email", "ipv4", "card");

    /** The options that give a table {@linkplain BlockOptions#hasSecrets secrets}. */
    public static final List<String> SECRET_OPTIONS =
            List.of("fieldPathsToDrop", "fieldPathsToHash", "patternsToRedact");

    /** RE2/J writes counted repeats out, so nested ones multiply the memory that it takes. */
    private static final int MAX_REPEATS = 100_000;

    private final List<KeyPattern> _fieldPathsToParse;
    private final List<KeyPattern> _keyValueArrays;
    private final List<KeyPattern> _fieldPathsToHash;
    private final @Nullable String _hashKeyId;
    private final Set<String> _patternsToRedact;
    private final boolean _keepShape;
    private final boolean _textLines;

    ReshapeOptions(OptionReader options, @Nullable RecordsPath recordsPath) {
        _fieldPathsToParse = RecordsPath.patterns(options, "fieldPathsToParse", recordsPath);
        _keyValueArrays = RecordsPath.patterns(options, "keyValueArrays", recordsPath);
        _fieldPathsToHash = RecordsPath.patterns(options, "fieldPathsToHash", recordsPath);
        _hashKeyId = options.optionalText("hashKeyId");
        _patternsToRedact = options.texts("patternsToRedact");
        _keepShape = options.flag(KEEP_SHAPE, false);
        _textLines = options.flag(TEXT_LINES, false);
        if (_hashKeyId != null && !_hashKeyId.matches("[0-9a-f]{8}")) {
            // It may be the key itself, so it is not quoted.
            options.problem("hashKeyId is no key id. Write the 8 hex digits that follow 'hmac:' in a stored hash."
                    + " The key itself never goes in the config.");
        }
        for (String pattern : _patternsToRedact) {
            String problem = PATTERN_NAMES.contains(pattern) ? null : problemOf(pattern);
            if (problem != null) {
                options.problem("patternsToRedact holds '" + pattern + "', which " + problem);
            }
        }
    }

    private static @Nullable String problemOf(String regex) {
        for (String name : PATTERN_NAMES) {
            if (isMisspelling(regex, name)) {
                return "is no pattern's name. Did you mean '" + name + "'? To redact this exact string, write '("
                        + regex + ")'.";
            }
        }
        if (repeatsOf(regex) > MAX_REPEATS) {
            return "has counted repeats that multiply to more than " + MAX_REPEATS + ". Use + or * for some of them.";
        }
        try {
            Pattern.compile(regex);
        } catch (PatternSyntaxException e) {
            return "is no regular expression of RE2: " + e.getDescription()
                    + ". RE2 has no lookarounds or backreferences.";
        }
        return regex.isEmpty() ? "matches nothing. Remove it." : null;
    }

    // Its successor is in commons-text, which pinot-spi does not bring.
    @SuppressWarnings("deprecation")
    private static boolean isMisspelling(String text, String name) {
        return StringUtils.isAlphanumeric(text)
                && StringUtils.getLevenshteinDistance(text.toLowerCase(Locale.ROOT), name) <= (name.length() - 1) / 2;
    }

    /** An upper bound, which takes every repeated group to be inside the next. */
    private static double repeatsOf(String regex) {
        double ofGroups = 1;
        double ofCharacter = 1;
        Matcher count = Pattern.compile("(\\)?)\\{(?:\\d*,)?(\\d+),?\\}").matcher(regex);
        while (count.find()) {
            double times = Math.max(1, Double.parseDouble(count.group(2)));
            if (count.group(1).isEmpty()) {
                ofCharacter = Math.max(ofCharacter, times);
            } else {
                ofGroups *= times;
            }
        }
        return ofGroups * ofCharacter;
    }

    public List<KeyPattern> fieldPathsToParse() {
        return _fieldPathsToParse;
    }

    public List<KeyPattern> keyValueArrays() {
        return _keyValueArrays;
    }

    public List<KeyPattern> fieldPathsToHash() {
        return _fieldPathsToHash;
    }

    public boolean hashes(String path) {
        return _fieldPathsToHash.stream().anyMatch(pattern -> pattern.covers(path));
    }

    /** The id that the hash key must have, or null for any. */
    public @Nullable String hashKeyId() {
        return _hashKeyId;
    }

    public Set<String> patternsToRedact() {
        return _patternsToRedact;
    }

    /** Whether parsed strings and key-value arrays are restored as they were written. */
    public boolean keepShape() {
        return _keepShape;
    }

    /** Whether a line that is not JSON becomes a record. */
    public boolean textLines() {
        return _textLines;
    }

    public boolean isOn() {
        return _textLines || !_fieldPathsToParse.isEmpty() || !_keyValueArrays.isEmpty() || hidesValues();
    }

    /** Whether anything is hashed or redacted. */
    private boolean hidesValues() {
        return !_fieldPathsToHash.isEmpty() || !_patternsToRedact.isEmpty();
    }
}
