package io.pinotconform.cli.migrate;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.Sets;
import io.pinotconform.config.PathPattern;
import io.pinotconform.config.TableLayout;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.pinot.spi.data.FieldSpec;
import org.apache.pinot.spi.data.FieldSpec.DataType;
import org.apache.pinot.spi.data.readers.GenericRow;
import org.jspecify.annotations.Nullable;

/**
 * Names each difference between the two rows of one record, outside the merged text index. A kind is given only if its
 * cause is in the record, and a value that we store counts as kept only if it is the record's.
 */
final class RowComparison {
    private final TableLayout _layout;
    private final RecordFacts _facts;
    private final GenericRow _theirs;
    private final GenericRow _ours;
    private final BiConsumer<Difference, String> _found;
    private final Map<List<String>, JsonNode> _indexable;
    private final Map<List<String>, JsonNode> _unindexable;

    RowComparison(
            TableLayout layout,
            RecordFacts facts,
            GenericRow theirs,
            GenericRow ours,
            BiConsumer<Difference, String> found) {
        _layout = layout;
        _facts = facts;
        _theirs = theirs;
        _ours = ours;
        _found = found;
        _indexable = Values.leaves(json(ours, layout.indexableExtras()));
        _unindexable = Values.leaves(json(ours, layout.unindexableExtras()));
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
        Map<List<String>, JsonNode> theirs = Values.leaves(lessDropped(json(_theirs, extras), "", extras));
        for (List<String> keys : Sets.union(theirs.keySet(), ours.keySet())) {
            JsonNode before = theirs.getOrDefault(keys, Values.NONE);
            JsonNode after = ours.getOrDefault(keys, Values.NONE);
            if (Values.equal(before, after)) {
                continue;
            }
            String path = String.join(".", keys);
            String where = extras.getName() + ": " + path;
            Difference odd = _facts.oddity(path);
            if (!after.isMissingNode() && !Values.equal(after, _facts.leaf(keys))) {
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
                Values.decoderChanges(before, after).forEach(kind -> _found.accept(kind, where));
            }
        }
    }

    private Difference whyAdded(List<String> keys, String path, JsonNode value, FieldSpec extras) {
        FieldSpec column = _facts.columnAt(path);
        boolean isIndexable = Objects.equals(extras, _layout.indexableExtras());
        if (!isIndexable && isHarmful(path, value)) {
            return Difference.HARMFUL;
        }
        if (isIndexable == _facts.isSuffixed(keys) && column == null) {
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
        if (column != null && !isPlainFit(column, value)) {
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
        return isInColumn && !_facts.isSuffixed(keys) ? Difference.SUBTREE : Difference.UNEXPLAINED;
    }

    private void compareColumn(FieldSpec column, String path) {
        String name = column.getName();
        if (Objects.deepEquals(cell(_theirs, column), cell(_ours, column))) {
            return;
        }
        JsonNode original =
                _facts.at(path).isEmpty() ? Values.NONE : _facts.at(path).get(0);
        boolean isJson = takesObjects(column)
                || (column.getDataType() == DataType.STRING && column.isSingleValueField() && !original.isTextual());
        JsonNode before = isJson ? lessDropped(json(_theirs, column), path + ".", column) : Values.NONE;
        JsonNode after = json(_ours, column);
        Set<Difference> changes = isJson ? Values.decoderChanges(before, after) : Set.of(Difference.UNEXPLAINED);
        if (_layout.isDerived(name)) {
            _found.accept(whyDerivedDiffers(column), name);
        } else if (_facts.at(path).size() > 1) {
            _found.accept(Difference.SPELLINGS, name);
        } else if (!changes.contains(Difference.UNEXPLAINED)) {
            changes.forEach(kind -> _found.accept(kind, name));
            if (changes.isEmpty() && !takesObjects(column) && Values.equal(json(_theirs, column), after)) {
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
                    || Values.leaves(original).entrySet().stream()
                            .allMatch(leaf -> _facts.isSuffixed(PathPattern.split(String.join(".", leaf.getKey())))
                                    || Values.equal(
                                            leaf.getValue(),
                                            Values.leaves(after).getOrDefault(leaf.getKey(), Values.NONE)));
            if (original.isObject() && isWhole && _theirs.isNullValue(column.getName())) {
                return Difference.SUBTREE;
            }
            if (Values.equal(original, after) && _theirs.isIncomplete() && _theirs.isNullValue(column.getName())) {
                return Difference.BUILT_IN_FAILS;
            }
        }
        boolean isKept = !_layout.config().storage().enableIndexableExtras()
                || Stream.concat(_indexable.keySet().stream(), _unindexable.keySet().stream())
                        .anyMatch(keys -> RecordFacts.isAtOrBelow(keys, path::equals));
        if (!isKept || original.isMissingNode() || isPlainFit(column, original)) {
            return Difference.UNEXPLAINED;
        }
        return _ours.isNullValue(column.getName()) ? Difference.MISFIT : Difference.READING;
    }

    /** Values that beyond doubt belong in their column and nowhere else. */
    private boolean isPlainFit(FieldSpec column, JsonNode value) {
        if (!column.isSingleValueField() && !value.isArray()) {
            return false;
        }
        List<JsonNode> values = column.isSingleValueField()
                ? List.of(value)
                : value.valueStream().toList();
        boolean isTime = column.getName()
                .equals(_layout.tableConfig().getValidationConfig().getTimeColumnName());
        return !isTime
                && !values.isEmpty()
                && values.size() <= 1000
                && values.stream().allMatch(each -> switch (column.getDataType()) {
                    case INT, DOUBLE -> each.isInt();
                    case LONG, TIMESTAMP -> each.isInt() || each.isLong();
                    case BOOLEAN -> each.isBoolean();
                    case STRING ->
                        each.isTextual()
                                && each.asText().length() <= _layout.storedLength(column)
                                && !StringUtils.containsAny(each.asText(), '\0', '{', '[')
                                && !Values.isBroken(each.asText());
                    default -> false;
                });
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
        return (isCostlyArray && _facts.columnAt(path) == null) || Values.isBroken(path + value);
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
            return Values.NONE;
        }
        return value instanceof String text ? Values.parse(text) : Values.MAPPER.valueToTree(value);
    }
}
