package io.pinotconform.engine.internal.path;

import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.JsonNode;
import io.pinotconform.config.internal.Jackson;
import io.pinotconform.engine.internal.reshape.StoredShape;
import io.pinotconform.json.JsonText;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.apache.commons.io.function.Uncheck;
import org.jspecify.annotations.Nullable;

/**
 * Lists the paths at which a row has a string, a number or a boolean. The rewriter writes it as the first argument of
 * {@code conformNames}, whose others are JSON texts. It belongs to one thread.
 */
public final class PathNames {
    /** The path of each text, or null for the extras. */
    public static final String ROOTS = "roots";

    /** By path, the null markers of a column that has others than the table's. */
    public static final String OWN_MARKERS = "ownMarkers";

    /** Most rows have the paths of an earlier one. */
    private static final int MAX_KEPT_LISTS = 1000;

    private final JsonNode _options;
    private final Map<List<String>, PathValue> _sorted = new HashMap<>();

    public PathNames(String json) {
        _options = Uncheck.get(() -> Jackson.TREES.readTree(json));
    }

    public @Nullable String root(int text) {
        return _options.path(ROOTS).path(text).textValue();
    }

    private boolean isMarker(String path, Supplier<String> text) {
        JsonNode own = _options.path(OWN_MARKERS).get(path);
        for (JsonNode marker : own == null ? _options.path(PathBinding.NULL_MARKERS) : own) {
            if (marker.asText().equals(text.get())) {
                return true;
            }
        }
        return false;
    }

    /** Whether well-formed JSON with no object in it has a value for the path. */
    public boolean hasValue(String path, byte[] in, int from, int to) {
        return JsonScalars.any(
                in,
                from,
                to,
                (start, end) -> in[start] != '"' || !isMarker(path, () -> JsonText.decode(in, start, end)));
    }

    /** For a cell of a JSON column. One that is no JSON has no paths. */
    public List<String> inStored(int text, String stored) {
        Set<String> paths = new LinkedHashSet<>();
        try {
            JsonTokens.forEach(StoredShape.removeFrom(stored), root(text), (path, parser) -> {
                JsonToken token = parser.currentToken();
                if (token == JsonToken.VALUE_STRING
                        ? !isMarker(path, () -> Uncheck.get(parser::getText))
                        : token.isNumeric() || token.isBoolean()) {
                    paths.add(path);
                }
            });
        } catch (IOException notJson) {
            return List.of();
        }
        return List.copyOf(paths);
    }

    public List<String> in(int text, @Nullable PathValue value) {
        if (value == null) {
            return List.of();
        }
        return value.isArray() || value.kind() == PathValue.Kind.OBJECT
                ? inStored(text, value.json())
                : List.of(String.valueOf(root(text)));
    }

    /** The paths of all of a row's texts, sorted and each once. Null if there is none. */
    public @Nullable PathValue join(IntFunction<List<String>> ofText) {
        List<String> all = new ArrayList<>();
        for (int text = 0; text < _options.path(ROOTS).size(); text++) {
            all.addAll(ofText.apply(text));
        }
        if (_sorted.size() >= MAX_KEPT_LISTS) {
            _sorted.clear();
        }
        return all.isEmpty()
                ? null
                : _sorted.computeIfAbsent(
                        all,
                        paths -> PathValue.ofArray(paths.stream()
                                .distinct()
                                .sorted()
                                .map(PathValue::ofString)
                                .collect(Collectors.toList())));
    }
}
