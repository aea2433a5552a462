package io.pinotconform.config.internal;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.math.NumberUtils;
import org.jspecify.annotations.Nullable;

/** Reads typed options from a JSON object. A bad value adds a problem and gives the default, so that all are found. */
final class OptionReader {
    private static final int MAX_QUOTED_CHARS = 80;

    private final JsonNode _properties;
    private final String _prefix;
    private final List<String> _problems;
    private final Map<String, String> _defaults = new LinkedHashMap<>();

    OptionReader(@Nullable JsonNode properties, List<String> problems) {
        this("properties", "", properties, problems);
    }

    private OptionReader(String name, String prefix, @Nullable JsonNode properties, List<String> problems) {
        _prefix = prefix;
        _properties = properties == null ? MissingNode.getInstance() : properties;
        _problems = problems;
        if (isSet(_properties) && !_properties.isObject()) {
            problems.add("'" + name + "' is " + quote(_properties) + ". Write an object of options.");
        }
    }

    /** A reader for the options inside an option. */
    OptionReader nested(String name) {
        return nested(name, read(name, null));
    }

    OptionReader nested(String name, JsonNode value) {
        return new OptionReader(name, name + ".", value, _problems);
    }

    boolean isSet(String name) {
        return isSet(_properties.path(name));
    }

    boolean isObject(String name) {
        return _properties.path(name).isObject();
    }

    String text(String name, String byDefault) {
        String text = textOf(name, read(name, byDefault));
        return text == null ? byDefault : text;
    }

    @Nullable
    String optionalText(String name) {
        return textOf(name, read(name, null));
    }

    /** A text that may be empty. */
    String anyText(String name, String byDefault) {
        JsonNode value = read(name, byDefault.isEmpty() ? null : byDefault);
        if (isSet(value) && !value.isTextual()) {
            refuse(name, value, "Write a string.");
        }
        return value.isTextual() ? value.textValue() : byDefault;
    }

    /** One of these words, in any case. The first is the default. */
    String choice(String name, List<String> words) {
        JsonNode value = read(name, words.get(0));
        String word = value.asText().toLowerCase(Locale.ROOT);
        if (isSet(value) && !words.contains(word)) {
            refuse(name, value, "Write " + String.join(" or ", words) + ".");
        }
        return words.contains(word) ? word : words.get(0);
    }

    boolean flag(String name, boolean byDefault) {
        return Boolean.parseBoolean(choice(name, List.of(String.valueOf(byDefault), String.valueOf(!byDefault))));
    }

    Map<String, JsonNode> members(String name) {
        JsonNode value = read(name, null);
        if (isSet(value) && !value.isObject()) {
            refuse(name, value, "Write an object with a member for each column.");
        }
        Map<String, JsonNode> members = new LinkedHashMap<>();
        value.properties().forEach(member -> members.put(member.getKey(), member.getValue()));
        return members;
    }

    int number(String name, int byDefault, int min, int max) {
        JsonNode value = read(name, byDefault);
        if (!isSet(value)) {
            return byDefault;
        }
        // Pinot's own configs often quote their numbers, so both spellings count.
        long number = NumberUtils.toLong(value.asText(), Long.MIN_VALUE);
        if (number < min || number > max) {
            refuse(name, value, "Write a whole number from " + min + " to " + max + ".");
            return byDefault;
        }
        return (int) number;
    }

    Set<String> texts(String name) {
        JsonNode value = read(name, null);
        Set<String> texts = new LinkedHashSet<>();
        if (isSet(value) && !(value.isArray() && holdsOnlyText(value))) {
            refuse(name, value, "Write an array of strings, such as [\"a\", \"b.c\"].");
        } else {
            value.forEach(element -> texts.add(element.textValue()));
        }
        return Collections.unmodifiableSet(texts);
    }

    /** The keys that lead to a value, as part of an option. */
    Optional<List<String>> keys(String name, JsonNode value) {
        if (!value.isArray() || value.isEmpty() || !holdsOnlyText(value)) {
            refuse(name, value, "Write the keys from the root to the value, such as [\"tags\", \"http.method\"].");
            return Optional.empty();
        }
        List<String> keys = new ArrayList<>();
        value.forEach(key -> keys.add(key.textValue()));
        return Optional.of(List.copyOf(keys));
    }

    Map<String, String> textMap(String name) {
        JsonNode value = read(name, null);
        Map<String, String> texts = new LinkedHashMap<>();
        if (isSet(value) && !(value.isObject() && holdsOnlyText(value))) {
            refuse(name, value, "Write an object whose values are strings, such as {\"column\": \"a.b\"}.");
        } else {
            value.properties()
                    .forEach(entry -> texts.put(entry.getKey(), entry.getValue().textValue()));
        }
        return Collections.unmodifiableMap(texts);
    }

    List<KeyPattern> patterns(String name) {
        List<KeyPattern> patterns = new ArrayList<>();
        for (String text : texts(name)) {
            try {
                patterns.add(KeyPattern.of(text));
            } catch (IllegalArgumentException e) {
                problem(_prefix + name + " holds '" + text + "', which is no path pattern. " + e.getMessage());
            }
        }
        return List.copyOf(patterns);
    }

    void problem(String problem) {
        _problems.add(problem);
    }

    /** Refuses the options that nothing has read, and gives those that were read, each with its default. */
    Map<String, String> finish() {
        _properties.fieldNames().forEachRemaining(name -> {
            if (!_defaults.containsKey(name)) {
                problem("'" + _prefix + name + "' is no option. Did you mean '" + nearest(name, _defaults.keySet())
                        + "'?");
            }
        });
        return Collections.unmodifiableMap(_defaults);
    }

    // Its successor is in commons-text, which pinot-spi does not bring.
    @SuppressWarnings("deprecation")
    static String nearest(String name, Collection<String> known) {
        String lowerCase = name.toLowerCase(Locale.ROOT);
        return known.stream()
                .min(Comparator.comparingInt(
                        other -> StringUtils.getLevenshteinDistance(lowerCase, other.toLowerCase(Locale.ROOT))))
                .orElse("");
    }

    private JsonNode read(String name, @Nullable Object byDefault) {
        _defaults.put(name, byDefault == null ? "none" : byDefault.toString());
        return _properties.path(name);
    }

    private @Nullable String textOf(String name, JsonNode value) {
        if (isSet(value) && StringUtils.isEmpty(value.textValue())) {
            refuse(name, value, "Write a string that is not empty, or leave the option out.");
            return null;
        }
        return value.textValue();
    }

    private void refuse(String name, JsonNode value, String fix) {
        problem(_prefix + name + " is " + quote(value) + ". " + fix);
    }

    private static boolean isSet(JsonNode value) {
        return !value.isMissingNode() && !value.isNull();
    }

    private static boolean holdsOnlyText(JsonNode container) {
        for (JsonNode element : container) {
            if (!element.isTextual()) {
                return false;
            }
        }
        return true;
    }

    private static String quote(JsonNode value) {
        return StringUtils.abbreviate(value.toString(), MAX_QUOTED_CHARS);
    }
}
