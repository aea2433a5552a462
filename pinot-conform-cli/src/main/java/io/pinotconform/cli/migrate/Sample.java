package io.pinotconform.cli.migrate;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.pinotconform.cli.output.Console;
import io.pinotconform.cli.output.Failure;
import io.pinotconform.cli.table.InputFile;
import io.pinotconform.config.StorageOptions;
import io.pinotconform.config.TableLayout;
import io.pinotconform.engine.ConformPlan;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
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

    private final TableLayout _layout;
    private final Side _theirs;
    private final Side _ours;
    private final @Nullable Documents _documents;
    private final Map<Difference, Count> _counts = new EnumMap<>(Difference.class);
    private long _records;
    private long _different;
    private long _refusedByBoth;

    Sample(Schema schema, ObjectNode before, ObjectNode after) throws IOException {
        ConformPlan plan = ConformPlan.of(JsonUtils.jsonNodeToObject(after, TableConfig.class), schema);
        _layout = plan.layout();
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

    /** Takes JSON Lines, a JSON array or pretty-printed objects. */
    void addAll(InputFile input) throws IOException {
        try (InputStream in = input.open();
                JsonParser parser = Values.MAPPER.createParser(in)) {
            try {
                for (JsonToken token = parser.nextToken(); token != null; token = parser.nextToken()) {
                    if (token != JsonToken.START_ARRAY && token != JsonToken.END_ARRAY) {
                        long line = parser.currentTokenLocation().getLineNr();
                        add(copyValue(parser), line);
                    }
                }
            } catch (JsonProcessingException e) {
                // Jackson's message quotes the input, which may be a value to drop.
                throw new Failure(
                        input.path() + ", line " + parser.currentLocation().getLineNr()
                                + ": not JSON that Pinot can read. Mend that record, or remove it from the sample.");
            }
        }
    }

    /** Numbers keep their spelling, which Jackson's own copying would change. */
    private static byte[] copyValue(JsonParser parser) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (JsonGenerator out = Values.MAPPER.createGenerator(bytes)) {
            do {
                if (parser.currentToken().isNumeric()) {
                    out.writeNumber(parser.getText());
                } else {
                    out.copyCurrentEvent(parser);
                }
            } while (!out.getOutputContext().inRoot() && parser.nextToken() != null);
        }
        return bytes.toByteArray();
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
        RecordFacts facts = new RecordFacts(_layout, Values.parse(new String(record, UTF_8)));
        new RowComparison(_layout, facts, theirs, ours, found).run();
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
        int longestKey = Values.leaves(facts.record()).keySet().stream()
                .mapToInt(keys -> String.join(".", keys).length())
                .reduce(0, Math::max);
        if (theirs.isIncomplete()
                && before.isEmpty()
                && (hasHomelessValue
                        || longestKey >= _layout.config().textIndex().documentMaxLength())) {
            found.accept(Difference.BUILT_IN_FAILS, text.getName());
        } else {
            new TextComparison(_layout, text, facts, found)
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
