package io.pinotconform.cli.migrate;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.pinotconform.cli.failure.Failure;
import io.pinotconform.cli.input.Input;
import io.pinotconform.cli.input.Problem;
import io.pinotconform.cli.input.Records;
import io.pinotconform.cli.output.Console;
import io.pinotconform.config.internal.Layout;
import io.pinotconform.config.internal.StorageOptions;
import io.pinotconform.engine.ConformPlan;
import io.pinotconform.engine.internal.inspect.TableInspector;
import java.io.IOException;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.BiConsumer;
import org.apache.commons.lang3.StringUtils;
import org.apache.pinot.spi.config.table.TableConfig;
import org.apache.pinot.spi.data.FieldSpec;
import org.apache.pinot.spi.data.Schema;
import org.apache.pinot.spi.data.readers.GenericRow;
import org.apache.pinot.spi.utils.JsonUtils;
import org.jspecify.annotations.Nullable;

/** Runs records through the built-in and through the plugin, and counts the kinds of difference. It keeps no value. */
final class Sample {
    /** How many records have a kind of difference, and where it was first seen. */
    record Count(long records, long line, String where) {}

    /** The two sides with a text column that holds each document apart and uncut. */
    private record Documents(FieldSpec column, Side theirs, Side ours) {}

    private final Layout _layout;
    private final TableInspector _table;
    private final Side _theirs;
    private final Side _ours;
    private final @Nullable Documents _documents;
    private final Map<Difference, Count> _counts = new EnumMap<>(Difference.class);
    private long _records;
    private long _different;
    private long _refusedByBoth;

    Sample(Schema schema, ObjectNode before, ObjectNode after) throws IOException {
        ConformPlan plan = ConformPlan.of(JsonUtils.jsonNodeToObject(after, TableConfig.class), schema);
        _layout = plan.roles();
        _table = new TableInspector(_layout);
        _theirs = Side.builtIn(before, schema);
        _ours = Side.ours(plan);
        FieldSpec text = _layout.mergedTextIndex();
        if (text == null) {
            _documents = null;
            return;
        }
        Schema wide = Schema.fromString(schema.toSingleLineJsonString());
        FieldSpec column = wide.getFieldSpecFor(text.getName());
        column.setSingleValueField(false);
        column.setMaxLength(Integer.MAX_VALUE);
        TableConfig offline =
                JsonUtils.jsonNodeToObject(after.deepCopy().put("tableType", "OFFLINE"), TableConfig.class);
        _documents = new Documents(column, Side.builtIn(before, wide), Side.ours(ConformPlan.of(offline, wide)));
    }

    void addAll(Input input) throws IOException {
        try (Records records = input.open(null)) {
            while (records.next()) {
                Problem problem = records.problem();
                if (problem != null) {
                    throw new Failure(input.name() + ", line " + records.line() + ": " + problem.message()
                            + " Fix that record, or remove it from the sample.");
                }
                add(records.json(), records.line());
            }
        }
    }

    /** Returns the record's kinds of difference, each with the first place that has it. */
    Map<Difference, String> add(byte[] record, long line) {
        Map<Difference, String> found = new EnumMap<>(Difference.class);
        List<GenericRow> theirs = _theirs.store(record);
        List<GenericRow> ours = _ours.store(record);
        FieldSpec rejects = _layout.rejectedRecord();
        if (ours == null || (rejects != null && ours.stream().anyMatch(row -> !row.isNullValue(rejects.getName())))) {
            if (theirs == null) {
                _refusedByBoth++;
            } else {
                found.put(Difference.REJECTED, "");
            }
        } else if (theirs == null) {
            found.put(Difference.BUILT_IN_FAILS, "");
        } else if (theirs.size() != ours.size()) {
            found.put(Difference.UNEXPLAINED, "the number of rows");
        } else if (!ours.isEmpty()) {
            compare(record, theirs.get(0), ours.get(0), found::putIfAbsent);
        }
        _records++;
        _different += found.isEmpty() ? 0 : 1;
        found.forEach((kind, where) -> _counts.merge(
                kind,
                new Count(1, line, where),
                (first, next) -> new Count(first.records() + 1, first.line(), first.where())));
        return found;
    }

    private void compare(byte[] record, GenericRow theirs, GenericRow ours, BiConsumer<Difference, String> found) {
        RecordFacts facts = new RecordFacts(_layout, JsonTrees.parse(new String(record, UTF_8)));
        new RowComparison(_layout, _table, facts, theirs, ours, found).run();
        FieldSpec text = _layout.mergedTextIndex();
        if (text == null || _documents == null) {
            return;
        }
        List<String> before = documents(_documents.theirs(), record, _documents.column());
        // The built-in throws when it has a value for extras that are switched off, and so writes no document.
        StorageOptions storage = _layout.config().storage();
        boolean hasHomelessValue = (!storage.enableUnindexableExtras() && facts.hasSuffixedValue())
                || (!storage.enableIndexableExtras()
                        && !storage.fieldsToDoubleIngest().isEmpty());
        int longestKey = JsonTrees.leaves(facts.record()).keySet().stream()
                .mapToInt(keys -> String.join(".", keys).length())
                .reduce(0, Math::max);
        if (theirs.isIncomplete()
                && before.isEmpty()
                && (hasHomelessValue
                        || longestKey >= _layout.config().textIndex().documentMaxLength())) {
            found.accept(Difference.BUILT_IN_FAILS, text.getName());
        } else {
            new TextComparison(_layout, _table, text, facts, found)
                    .run(before, documents(_documents.ours(), record, _documents.column()), theirs, ours);
        }
    }

    private static List<String> documents(Side side, byte[] record, FieldSpec column) {
        List<GenericRow> rows = side.store(record);
        return rows == null || rows.isEmpty() ? List.of() : TextComparison.documents(rows.get(0), column);
    }

    Map<Difference, Count> counts() {
        return _counts;
    }

    String report() {
        StringBuilder report = new StringBuilder(String.format(
                Locale.ROOT, "%,d of %s would be stored differently.", _different, Console.count(_records, "record")));
        if (_refusedByBoth > 0) {
            report.append(" Both refuse ")
                    .append(Console.count(_refusedByBoth, "record"))
                    .append('.');
        }
        _counts.forEach((kind, count) -> report.append(String.format(
                Locale.ROOT,
                "\n%,9d  %-14s  %s (first on line %d%s)",
                count.records(),
                kind.label(),
                kind.summary(),
                count.line(),
                count.where().isEmpty() ? "" : ", " + Console.printable(StringUtils.abbreviate(count.where(), 80)))));
        return report.toString();
    }
}
