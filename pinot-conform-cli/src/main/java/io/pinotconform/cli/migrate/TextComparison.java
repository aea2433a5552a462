package io.pinotconform.cli.migrate;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.HashMultiset;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Sets;
import io.pinotconform.config.internal.Layout;
import io.pinotconform.config.internal.TextIndexOptions;
import io.pinotconform.engine.internal.inspect.TableInspector;
import io.pinotconform.engine.internal.inspect.TypeFits;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.pinot.spi.data.FieldSpec;
import org.apache.pinot.spi.data.readers.GenericRow;

/** Names each difference between the two merged text indexes of one record. */
final class TextComparison {
    /** How far a document is searched for a key that is not the record's. */
    private static final int MAX_DERIVED_NAME = 128;

    private final Layout _layout;
    private final TextIndexOptions _options;
    private final FieldSpec _column;
    private final TableInspector _table;
    private final RecordFacts _facts;
    private final BiConsumer<Difference, String> _found;

    /** The record's values by each key that their documents may have, and the paths of those keys. */
    private final ListMultimap<String, JsonNode> _values = ArrayListMultimap.create();

    private final ListMultimap<String, String> _paths = ArrayListMultimap.create();

    TextComparison(
            Layout layout,
            TableInspector table,
            FieldSpec column,
            RecordFacts facts,
            BiConsumer<Difference, String> found) {
        _layout = layout;
        _options = layout.config().textIndex();
        _column = column;
        _table = table;
        _facts = facts;
        _found = found;
        JsonTrees.leaves(facts.record()).forEach((keys, value) -> {
            String path = String.join(".", keys);
            FieldSpec own = facts.columnAt(path);
            for (String key : own == null || own.getName().equals(path) ? Set.of(path) : Set.of(path, own.getName())) {
                _values.put(key, value);
                _paths.put(key, path);
            }
        });
    }

    /** The lists hold each side's documents, separate and uncut. The rows hold what the real column stores. */
    void run(List<String> theirs, List<String> ours, GenericRow theirRow, GenericRow ourRow) {
        String name = _column.getName();
        if (_facts.record().has(name)) {
            _found.accept(Difference.RESERVED_KEY, name);
            return;
        }
        if (!HashMultiset.create(theirs).equals(HashMultiset.create(ours))) {
            ListMultimap<String, String> before = byKey(theirs);
            ListMultimap<String, String> after = byKey(ours);
            for (String key : Sets.union(before.keySet(), after.keySet())) {
                if (!HashMultiset.create(before.get(key)).equals(HashMultiset.create(after.get(key)))) {
                    _found.accept(why(key, before.get(key), after.get(key)), name);
                }
            }
        } else if (!theirs.equals(ours)) {
            _found.accept(Difference.TEXT_ORDER, name);
        }
        List<String> stored = documents(ourRow, _column);
        List<String> whole = _column.isSingleValueField() && !ours.isEmpty() ? List.of(String.join(" ", ours)) : ours;
        if (!stored.equals(whole)) {
            if (!isCutOf(stored, whole)) {
                _found.accept(Difference.UNEXPLAINED, name);
            } else if (!HashMultiset.create(stored).equals(HashMultiset.create(documents(theirRow, _column)))) {
                _found.accept(Difference.TEXT_LIMIT, name);
            }
        }
    }

    static List<String> documents(GenericRow row, FieldSpec column) {
        Object value = RowComparison.cell(row, column);
        Stream<Object> values = value instanceof Object[] several ? Stream.of(several) : Stream.ofNullable(value);
        return values.map(String::valueOf).toList();
    }

    private boolean isCutOf(List<String> stored, List<String> whole) {
        if (stored.size() != whole.size()) {
            return stored.size() == TypeFits.MAX_VALUES && whole.size() > TypeFits.MAX_VALUES;
        }
        int limit = _layout.storedLength(_column);
        return IntStream.range(0, whole.size())
                .allMatch(i -> whole.get(i).startsWith(stored.get(i))
                        && stored.get(i).length() >= Math.min(whole.get(i).length(), limit - 1));
    }

    private Difference why(String key, List<String> theirs, List<String> ours) {
        if (_layout.isDerived(key)) {
            return Difference.DERIVED;
        }
        List<JsonNode> values = _values.get(key);
        if (values.size() > 1) {
            return Difference.SPELLINGS;
        }
        if (values.isEmpty()) {
            // A document that is cut at a NUL, or has a character replaced, no longer shows its key.
            return hasHarmfulText(_facts.record()) ? Difference.HARMFUL : Difference.UNEXPLAINED;
        }
        JsonNode value = values.get(0);
        String path = _paths.get(key).get(0);
        if (_facts.isDropped(path)) {
            return ours.isEmpty() ? Difference.DROPPED : Difference.UNEXPLAINED;
        }
        Difference odd = _facts.oddity(path);
        if (odd != null || _facts.at(path).size() > 1) {
            return odd == null ? Difference.SPELLINGS : odd;
        }
        if (hasHarmfulText(value) || theirs.stream().anyMatch(_table::textIndexAlters)) {
            return Difference.HARMFUL;
        }
        if (!value.isArray() || theirs.isEmpty() || ours.isEmpty()) {
            return Difference.UNEXPLAINED;
        }
        int room = _options.documentMaxLength()
                - key.length()
                - _options.keyValueSeparator().getBytes(UTF_8).length;
        boolean hasDropped = !_facts.lessDropped(value, path + ".").equals(value);
        List<JsonNode> after = ours.stream().map(JsonTrees::parse).toList();
        List<JsonNode> before = theirs.stream()
                .map(each -> _facts.lessDropped(JsonTrees.parse(each), path + "."))
                .toList();
        // A document that is cut is no JSON, so it cannot be matched with the other side's.
        Predicate<String> isCut = each -> each.length() >= room - 1;
        boolean anyCut = Stream.concat(theirs.stream(), ours.stream()).anyMatch(isCut);
        boolean sameValues = before.stream().allMatch(a -> after.stream().anyMatch(b -> isSame(a, b)))
                && after.stream().allMatch(b -> before.stream().anyMatch(a -> isSame(a, b)));
        if (hasDropped) {
            return sameValues || anyCut || _options.optimizeCaseInsensitiveSearch()
                    ? Difference.DROPPED
                    : Difference.UNEXPLAINED;
        }
        return (sameValues || anyCut) && hasOtherJson(value) ? Difference.TEXT_ARRAY : Difference.UNEXPLAINED;
    }

    private static boolean isSame(JsonNode theirs, JsonNode ours) {
        return !JsonTrees.decoderChanges(theirs, ours).contains(Difference.UNEXPLAINED);
    }

    /** Whether Pinot's decoder may change the JSON of the value. A zero may have been written -0. */
    private static boolean hasOtherJson(JsonNode value) {
        return value.isBoolean()
                || value.isFloatingPointNumber()
                || (value.isInt() && value.intValue() == 0)
                || (value.isObject() && value.size() > 1)
                || value.valueStream().anyMatch(TextComparison::hasOtherJson);
    }

    /** Whether a key or a string in the value has a character that the column cannot store. */
    private boolean hasHarmfulText(JsonNode value) {
        return (value.isTextual() && _table.textIndexAlters(value.textValue()))
                || value.propertyStream().map(Map.Entry::getKey).anyMatch(_table::textIndexAlters)
                || value.valueStream().anyMatch(this::hasHarmfulText);
    }

    /** The documents' values under the longest key that fits each; whole and under the empty key if none does. */
    private ListMultimap<String, String> byKey(List<String> documents) {
        ListMultimap<String, String> values = ArrayListMultimap.create();
        String separator = _options.keyValueSeparator();
        boolean valueFirst = _options.reverseKeyValueOrder();
        String begin = _options.beginOfDocAnchor();
        String end = _options.endOfDocAnchor();
        int longest = _values.keySet().stream().mapToInt(String::length).reduce(MAX_DERIVED_NAME, Math::max);
        for (String document : documents) {
            String key = "";
            String value = document;
            for (int length = 1; length <= Math.min(longest, document.length()); length++) {
                int from = valueFirst ? document.length() - end.length() - length : begin.length();
                String candidate = StringUtils.mid(document, from, length);
                if (_values.containsKey(candidate) || _layout.isDerived(candidate)) {
                    String head = valueFirst ? begin : begin + candidate + separator;
                    String tail = valueFirst ? separator + candidate + end : end;
                    if (document.startsWith(head)
                            && document.endsWith(tail)
                            && head.length() + tail.length() <= document.length()) {
                        key = candidate;
                        value = document.substring(head.length(), document.length() - tail.length());
                    }
                }
            }
            values.put(key, value);
        }
        return values;
    }
}
