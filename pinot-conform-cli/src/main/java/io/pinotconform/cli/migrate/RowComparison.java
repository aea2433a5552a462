package io.pinotconform.cli.migrate;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.Sets;
import io.pinotconform.config.internal.Jackson;
import io.pinotconform.config.internal.Layout;
import io.pinotconform.engine.internal.inspect.TableInspector;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.apache.pinot.spi.data.FieldSpec;
import org.apache.pinot.spi.data.FieldSpec.DataType;
import org.apache.pinot.spi.data.readers.GenericRow;
import org.jspecify.annotations.Nullable;

/**
 * Names each difference between the two rows of one record, outside the merged text index. A kind is given only if its
 * cause is in the record, and a value that we store counts as kept only if it is the record's.
 */
final class RowComparison {
    private final Layout _layout;
    private final TableInspector _table;
    private final RecordFacts _facts;
    private final GenericRow _theirs;
    private final GenericRow _ours;
    private final BiConsumer<Difference, String> _found;
    private final Map<List<String>, JsonNode> _indexable;
    private final Map<List<String>, JsonNode> _unindexable;

    RowComparison(
            Layout layout,
            TableInspector table,
            RecordFacts facts,
            GenericRow theirs,
            GenericRow ours,
            BiConsumer<Difference, String> found) {
        _layout = layout;
        _table = table;
        _facts = facts;
        _theirs = theirs;
        _ours = ours;
        _found = found;
        _indexable = JsonTrees.leaves(json(ours, layout.indexableExtras()));
        _unindexable = JsonTrees.leaves(json(ours, layout.unindexableExtras()));
    }

    void run() {
        compareExtras(_layout.indexableExtras(), _indexable);
        compareExtras(_layout.unindexableExtras(), _unindexable);
        _layout.columnPaths()
                .forEach((name, path) -> compareColumn(_layout.schema().getFieldSpecFor(name), path));
    }

    private void compareExtras(@Nullable FieldSpec extras, Map<List<String>, JsonNode> ours) {
        if (extras == null) {
            return;
        }
        Map<List<String>, JsonNode> theirs = JsonTrees.leaves(lessDropped(json(_theirs, extras), "", extras));
        for (List<String> keys : Sets.union(theirs.keySet(), ours.keySet())) {
            JsonNode before = theirs.getOrDefault(keys, JsonTrees.NONE);
            JsonNode after = ours.getOrDefault(keys, JsonTrees.NONE);
            if (JsonTrees.equal(before, after)) {
                continue;
            }
            String path = String.join(".", keys);
            String where = extras.getName() + ": " + path;
            Difference odd = _facts.oddity(path);
            if (!after.isMissingNode() && !JsonTrees.equal(after, _facts.leaf(keys))) {
                _found.accept(Difference.UNEXPLAINED, extras.getName());
            } else if (odd != null) {
                _found.accept(odd, where);
            } else if (_facts.leaf(keys).isMissingNode() && _facts.record().has(extras.getName())) {
                _found.accept(Difference.RESERVED_KEY, extras.getName());
            } else if (before.isMissingNode()) {
                _found.accept(whyAdded(keys, path, after, extras), where);
            } else if (after.isMissingNode()) {
                _found.accept(whyRemoved(keys, path), where);
            } else {
                JsonTrees.decoderChanges(before, after).forEach(kind -> _found.accept(kind, where));
            }
        }
    }

    private Difference whyAdded(List<String> keys, String path, JsonNode value, FieldSpec extras) {
        FieldSpec column = _facts.columnAt(path);
        boolean isIndexable = Objects.equals(extras, _layout.indexableExtras());
        if (!isIndexable && isHarmful(path, value)) {
            return Difference.HARMFUL;
        }
        if (isIndexable == _facts.isSuffixed(path) && column == null) {
            return Difference.UNEXPLAINED;
        }
        if (value.isNull() || value.isObject()) {
            return value.isNull() ? Difference.NULL : Difference.EMPTY_OBJECT;
        }
        if (RecordFacts.isAtOrBelow(keys, this::isContested)) {
            return Difference.SPELLINGS;
        }
        if (column != null && _layout.isDerived(column.getName())) {
            return Difference.DERIVED;
        }
        if (column != null && !fitsExactly(column, value)) {
            return _ours.isNullValue(column.getName()) ? Difference.MISFIT : Difference.ORIGINAL;
        }
        return RecordFacts.isAtOrBelow(keys, each -> isPreservedInVain(each, keys))
                ? Difference.PRESERVED
                : Difference.UNEXPLAINED;
    }

    private Difference whyRemoved(List<String> keys, String path) {
        if (isHarmful(path, _facts.leaf(keys))) {
            return Difference.HARMFUL;
        }
        boolean isInColumn = RecordFacts.isAtOrBelow(keys, each -> {
            FieldSpec column = _facts.columnAt(each);
            return column != null && takesObjects(column) && !_ours.isNullValue(column.getName());
        });
        return isInColumn && !_facts.isSuffixed(path) ? Difference.SUBTREE : Difference.UNEXPLAINED;
    }

    private void compareColumn(FieldSpec column, String path) {
        String name = column.getName();
        if (Objects.deepEquals(cell(_theirs, column), cell(_ours, column))) {
            return;
        }
        JsonNode original =
                _facts.at(path).isEmpty() ? JsonTrees.NONE : _facts.at(path).get(0);
        boolean isJson = takesObjects(column)
                || (column.getDataType() == DataType.STRING && column.isSingleValueField() && !original.isTextual());
        JsonNode before = isJson ? lessDropped(json(_theirs, column), path + ".", column) : JsonTrees.NONE;
        JsonNode after = json(_ours, column);
        Set<Difference> changes = isJson ? JsonTrees.decoderChanges(before, after) : Set.of(Difference.UNEXPLAINED);
        if (_layout.isDerived(name)) {
            _found.accept(whyDerivedDiffers(column), name);
        } else if (_facts.at(path).size() > 1) {
            _found.accept(Difference.SPELLINGS, name);
        } else if (!changes.contains(Difference.UNEXPLAINED)) {
            changes.forEach(kind -> _found.accept(kind, name));
            if (changes.isEmpty() && !takesObjects(column) && JsonTrees.equal(json(_theirs, column), after)) {
                _found.accept(
                        before.toString().equals(after.toString()) ? Difference.NUMBER : Difference.KEY_ORDER, name);
            }
        } else if (!original.isMissingNode() || !before.isObject() || !before.isEmpty()) {
            _found.accept(whyColumnDiffers(column, path, original, after), name);
        }
    }

    /** A function's inputs are the same on both sides, but for a column that we read differently or leave null. */
    private Difference whyDerivedDiffers(FieldSpec column) {
        return _facts.at(column.getName()).isEmpty() ? Difference.UNEXPLAINED : Difference.DERIVED;
    }

    private Difference whyColumnDiffers(FieldSpec column, String path, JsonNode original, JsonNode after) {
        if (isHarmful(path, original)) {
            return Difference.HARMFUL;
        }
        if (takesObjects(column) && !after.isMissingNode()) {
            if (original.isTextual() && original.equals(after)) {
                return Difference.JSON_TEXT;
            }
            boolean isWhole = column.getDataType() == DataType.MAP
                    || JsonTrees.leaves(original).entrySet().stream()
                            .allMatch(leaf -> _facts.isSuffixed(String.join(".", leaf.getKey()))
                                    || JsonTrees.equal(
                                            leaf.getValue(),
                                            JsonTrees.leaves(after).getOrDefault(leaf.getKey(), JsonTrees.NONE)));
            if (original.isObject() && isWhole && _theirs.isNullValue(column.getName())) {
                return Difference.SUBTREE;
            }
            if (JsonTrees.equal(original, after) && _theirs.isIncomplete() && _theirs.isNullValue(column.getName())) {
                return Difference.BUILT_IN_FAILS;
            }
        }
        boolean isKept = !_layout.config().storage().enableIndexableExtras()
                || Stream.concat(_indexable.keySet().stream(), _unindexable.keySet().stream())
                        .anyMatch(keys -> RecordFacts.isAtOrBelow(keys, path::equals));
        if (!isKept || original.isMissingNode() || fitsExactly(column, original)) {
            return Difference.UNEXPLAINED;
        }
        return _ours.isNullValue(column.getName()) ? Difference.MISFIT : Difference.CONVERSION;
    }

    private boolean fitsExactly(FieldSpec column, JsonNode value) {
        return _table.fitsExactly(column.getName(), JsonTrees.toBytes(value));
    }

    private boolean isContested(String path) {
        return _facts.at(path).size() > 1 && _facts.columnAt(path) != null;
    }

    private boolean isPreservedInVain(String path, List<String> keys) {
        FieldSpec column = _facts.columnAt(path);
        return _layout.config().storage().isPreserved(path)
                && (column == null || (_ours.isNullValue(column.getName()) && !path.equals(String.join(".", keys))));
    }

    private boolean isHarmful(String path, JsonNode value) {
        FieldSpec extras = _layout.indexableExtras();
        boolean isCostlyArray = value.isArray()
                && extras != null
                && _layout.jsonIndex(extras) != null
                && _unindexable.containsValue(value);
        JsonNode member = Jackson.TREES.createObjectNode().set(path, value);
        return (isCostlyArray && _facts.columnAt(path) == null)
                || TableInspector.harmsJsonIndex(JsonTrees.toBytes(member));
    }

    private JsonNode lessDropped(JsonNode stored, String prefix, FieldSpec column) {
        JsonNode rest = _facts.lessDropped(stored, prefix);
        if (!rest.equals(stored)) {
            _found.accept(Difference.DROPPED, column.getName());
        }
        return rest;
    }

    private static boolean takesObjects(FieldSpec column) {
        return column.getDataType() == DataType.JSON || column.getDataType() == DataType.MAP;
    }

    static @Nullable Object cell(GenericRow row, FieldSpec column) {
        return row.isNullValue(column.getName()) ? null : row.getValue(column.getName());
    }

    private static JsonNode json(GenericRow row, @Nullable FieldSpec column) {
        Object value = column == null ? null : cell(row, column);
        if (value == null) {
            return JsonTrees.NONE;
        }
        return value instanceof String text ? JsonTrees.parse(text) : Jackson.TREES.valueToTree(value);
    }
}
