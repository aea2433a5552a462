package io.pinotconform.cli.evolve;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import io.pinotconform.cli.profile.PathStats;
import io.pinotconform.cli.profile.Profile;
import io.pinotconform.cli.profile.Profiler;
import io.pinotconform.config.internal.Jackson;
import java.io.IOException;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The first values at some named paths. A profile of the first records would miss a path that only later ones have, and
 * would fold one whose siblings' keys are data.
 */
final class PathSample {
    private static final String KEY = "value";

    private static final class Values {
        private final Profiler _profiler = new Profiler();
        private final Map<List<String>, Long> _spellings = new LinkedHashMap<>();
        private long _taken;

        /** How many records had been read when the last value was taken, or all if there was room for more. */
        private long _records;

        private long _inArrays;
        private @Nullable String _array;
    }

    private final Map<String, Values> _values = new HashMap<>();
    private final Set<String> _parents = new HashSet<>();
    private final long _limit;

    PathSample(Collection<String> paths, long limit) {
        _limit = limit;
        for (String path : paths) {
            _values.put(path, new Values());
            for (int dot = path.indexOf('.'); dot >= 0; dot = path.indexOf('.', dot + 1)) {
                _parents.add(path.substring(0, dot));
            }
        }
    }

    /** Returns whether there is room for more values. */
    boolean add(String record) throws IOException {
        _values.values().stream().filter(this::hasRoom).forEach(values -> values._records++);
        search(record, List.of(), null);
        return _values.values().stream().anyMatch(this::hasRoom);
    }

    private boolean hasRoom(Values values) {
        return values._taken < _limit;
    }

    /** Looks at the members of an object, or of the objects in an array. {@code array} is the outermost one around. */
    private void search(String json, List<String> above, @Nullable String array) throws IOException {
        String prefix = above.isEmpty() ? "" : String.join(".", above) + ".";
        try (JsonParser parser = Jackson.STREAMS.createParser(json)) {
            while (parser.nextToken() != null) {
                if (parser.hasToken(JsonToken.FIELD_NAME)) {
                    String key = parser.currentName();
                    String path = prefix + key;
                    parser.nextToken();
                    long start = parser.currentTokenLocation().getCharOffset();
                    parser.skipChildren();
                    if (!parser.hasToken(JsonToken.VALUE_NULL)
                            && (_values.containsKey(path) || _parents.contains(path))) {
                        parser.finishToken();
                        take(
                                Stream.concat(above.stream(), Stream.of(key)).toList(),
                                json.substring((int) start, (int)
                                        parser.currentLocation().getCharOffset()),
                                array);
                    }
                }
            }
        }
    }

    private void take(List<String> keys, String json, @Nullable String array) throws IOException {
        String path = String.join(".", keys);
        Values values = _values.get(path);
        if (values != null && hasRoom(values)) {
            if (array == null) {
                values._profiler.add(("{\"" + KEY + "\":" + json + "}").getBytes(UTF_8), false);
                values._spellings.merge(keys, 1L, Long::sum);
                values._taken++;
            } else {
                values._inArrays++;
                values._array = array;
            }
        }
        if (_parents.contains(path)) {
            search(json, keys, array == null && json.startsWith("[") ? path : array);
        }
    }

    /** How many values lay inside arrays, from which no column is filled. */
    long inArrays(String path) {
        return valuesAt(path)._inArrays;
    }

    /** The path of one of those arrays. */
    @Nullable
    String arrayAround(String path) {
        return valuesAt(path)._array;
    }

    /** Each path that has a value outside an array, among as many records as gave the values at this one. */
    Profile profileFor(String path) {
        SortedMap<String, PathStats> paths = new TreeMap<>();
        _values.forEach((each, values) -> {
            if (values._taken > 0) {
                PathStats stats =
                        Objects.requireNonNull(values._profiler.finish().paths().get(KEY));
                stats.setSpellings(values._spellings);
                paths.put(each, stats);
            }
        });
        return new Profile(valuesAt(path)._records, 0, paths, false);
    }

    private Values valuesAt(String path) {
        return Objects.requireNonNull(_values.get(path));
    }
}
