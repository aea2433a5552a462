package io.pinotconform.cli.migrate;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import io.pinotconform.config.internal.Jackson;
import io.pinotconform.config.internal.KeySuffix;
import io.pinotconform.config.internal.Layout;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.pinot.spi.data.FieldSpec;
import org.apache.pinot.spi.stream.StreamDataDecoderImpl;
import org.jspecify.annotations.Nullable;

/** What a record holds, and what the config says of its paths.  */
final class RecordFacts {
    private final Layout _layout;
    private final KeySuffix _suffix;
    private final JsonNode _record;
    private final Map<List<String>, JsonNode> _leaves;
    private final ListMultimap<String, JsonNode> _byPath = ArrayListMultimap.create();
    private final Map<String, Difference> _oddPaths = new HashMap<>();

    RecordFacts(Layout layout, JsonNode record) {
        _layout = layout;
        _suffix = new KeySuffix(layout.config().unindexableFieldSuffix());
        _record = record;
        JsonNode kept = lessDropped(record, "");
        _leaves = JsonTrees.leaves(kept);
        JsonTrees.visit(kept, List.of(), (keys, value) -> _byPath.put(String.join(".", keys), value));
        JsonTrees.visit(record, List.of(), (keys, value) -> {
            String path = String.join(".", keys);
            if (keys.stream().anyMatch(StreamDataDecoderImpl::isSpecialKeyType) || isOwnColumn(path)) {
                _oddPaths.put(path, Difference.RESERVED_KEY);
            } else if (!isSuffixedForBuiltIn(keys) && isSuffixed(path)) {
                _oddPaths.put(path, Difference.DOTTED_SUFFIX);
            }
        });
    }

    JsonNode record() {
        return _record;
    }

    /** The value under exactly these keys, without dropped members. */
    JsonNode leaf(List<String> keys) {
        return _leaves.getOrDefault(keys, JsonTrees.NONE);
    }

    /** The values at a path, whether its keys are dotted or nested, without dropped members. */
    List<JsonNode> at(String path) {
        return _byPath.get(path);
    }

    /** The kind of difference that the keys of this path make, whatever its value. */
    @Nullable
    Difference oddity(String path) {
        return _layout.isDerived(path) ? Difference.DERIVED : _oddPaths.get(path);
    }

    boolean hasSuffixedValue() {
        return _leaves.entrySet().stream()
                .anyMatch(leaf -> isSuffixedForBuiltIn(leaf.getKey())
                        && !leaf.getValue().isNull()
                        && !leaf.getValue().isObject());
    }

    boolean isSuffixed(String path) {
        return _suffix.isIn(path);
    }

    /** The built-in looks only at the end of a whole key, so it misses the suffix in "a_noIndex.b". */
    private boolean isSuffixedForBuiltIn(List<String> keys) {
        return keys.stream().anyMatch(key -> key.endsWith(_layout.config().unindexableFieldSuffix()));
    }

    boolean isDropped(String path) {
        return _layout.config().drops(path);
    }

    /** A copy without dropped members and the objects that they empty. The prefix is empty or ends in a dot. */
    JsonNode lessDropped(JsonNode value, String prefix) {
        if (value.isArray()) {
            return Jackson.TREES
                    .createArrayNode()
                    .addAll(value.valueStream()
                            .map(each -> lessDropped(each, prefix))
                            .toList());
        }
        if (!value.isObject()) {
            return value;
        }
        ObjectNode copy = Jackson.TREES.createObjectNode();
        value.forEachEntry((key, member) -> {
            JsonNode rest = lessDropped(member, prefix + key + ".");
            if (!isDropped(prefix + key) && rest.isEmpty() == member.isEmpty()) {
                copy.set(key, rest);
            }
        });
        return copy;
    }

    /** The column that has this path. */
    @Nullable
    FieldSpec columnAt(String path) {
        return _layout.columnPaths().entrySet().stream()
                .filter(column -> column.getValue().equals(path))
                .map(column -> _layout.schema().getFieldSpecFor(column.getKey()))
                .findFirst()
                .orElse(null);
    }

    /** Whether the path of these keys, or one of its parents, passes the test. */
    static boolean isAtOrBelow(List<String> keys, Predicate<String> test) {
        return IntStream.rangeClosed(1, keys.size()).anyMatch(n -> test.test(String.join(".", keys.subList(0, n))));
    }

    private boolean isOwnColumn(String name) {
        return _layout.schema().hasColumn(name)
                && Stream.of(_layout.indexableExtras(), _layout.unindexableExtras(), _layout.mergedTextIndex())
                        .anyMatch(_layout.schema().getFieldSpecFor(name)::equals);
    }
}
