package io.pinotconform.it.paths;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.testng.Assert.assertEquals;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.reflect.Reflection;
import io.pinotconform.cli.sql.SqlRunner;
import io.pinotconform.cli.sql.Statement;
import io.pinotconform.query.PathTable;
import io.pinotconform.query.Tables;
import io.pinotconform.testing.Ingestion;
import io.pinotconform.testing.Json;
import io.pinotconform.testing.Outcome;
import io.pinotconform.testing.Route;
import io.pinotconform.testing.Segments;
import io.pinotconform.testing.TableFolder;
import io.pinotconform.testing.TestTable;
import java.io.Closeable;
import java.io.File;
import java.io.IOException;
import java.lang.reflect.InvocationHandler;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.apache.commons.lang3.SerializationUtils;
import org.apache.pinot.common.config.provider.TableCache;
import org.apache.pinot.segment.local.indexsegment.immutable.ImmutableSegmentLoader;
import org.apache.pinot.segment.local.indexsegment.mutable.MutableSegmentImpl;
import org.apache.pinot.segment.local.segment.index.loader.IndexLoadingConfig;
import org.apache.pinot.segment.spi.IndexSegment;
import org.apache.pinot.spi.config.table.FieldConfig;
import org.apache.pinot.spi.config.table.IndexingConfig;
import org.apache.pinot.spi.data.ComplexFieldSpec;
import org.apache.pinot.spi.data.DimensionFieldSpec;
import org.apache.pinot.spi.data.FieldSpec;
import org.apache.pinot.spi.data.FieldSpec.DataType;
import org.apache.pinot.spi.data.Schema;
import org.apache.pinot.spi.data.readers.GenericRow;

/** Records in one or more segments, to be asked in SQL. */
final class QueriedTable implements Closeable {
    /** How a segment came to be. The last two were stored before some columns were added. */
    enum State {
        SEALED,
        CONSUMING,
        COMMITTED,
        NOT_RELOADED,
        RELOADED
    }

    enum Index {
        NONE,
        INVERTED,
        RANGE,
        RAW,
        JSON,
        PATHS,
        PATHS_OF_SOME
    }

    private final TestTable _table;
    private final List<TableFolder> _files = new ArrayList<>();
    private final List<IndexSegment> _segments = new ArrayList<>();

    /** The definition is in the case format, where a column's type can also be {@code MAP} and its values' type. */
    QueriedTable(JsonNode definition, Index index) throws IOException {
        _table = table(definition, index);
    }

    QueriedTable(TestTable table) {
        _table = table;
    }

    static TestTable table(JsonNode definition, Index index) throws IOException {
        JsonNode plain = definition.deepCopy();
        List<FieldSpec> maps = new ArrayList<>();
        for (Map.Entry<String, JsonNode> column : definition.get("columns").properties()) {
            if (column.getValue().asText().startsWith("MAP ")) {
                plain.withObject("/columns").remove(column.getKey());
                DataType values = DataType.valueOf(column.getValue().asText().substring("MAP ".length()));
                maps.add(new ComplexFieldSpec(
                        column.getKey(),
                        DataType.MAP,
                        true,
                        Map.of(
                                "key",
                                new DimensionFieldSpec("key", DataType.STRING, true),
                                "value",
                                new DimensionFieldSpec("value", values, true))));
            }
        }
        TestTable table = TestTable.of(plain);
        maps.forEach(table.schema()::addField);
        IndexingConfig indexes = table.tableConfig().getIndexingConfig();
        indexes.setNoDictionaryColumns(columns(
                table,
                column -> column.getDataType() == DataType.MAP
                        || column.getName().endsWith("Extras")
                        || (index == Index.RAW && column.isSingleValueField())));
        indexes.setInvertedIndexColumns(columns(
                table,
                column -> index == Index.INVERTED
                        && !indexes.getNoDictionaryColumns().contains(column.getName())));
        indexes.setCreateInvertedIndexDuringSegmentGeneration(true);
        indexes.setRangeIndexColumns(columns(
                table,
                column -> index == Index.RANGE
                        && column.getDataType().getStoredType().isNumeric()));
        indexes.setJsonIndexColumns(columns(
                table,
                column -> index == Index.JSON
                        && column.getDataType() == DataType.JSON
                        && !column.getName().equals("unindexableExtras")));
        List<String> withPaths = columns(
                table,
                column -> index == Index.PATHS
                        ? column.getDataType() == DataType.JSON
                        : index == Index.PATHS_OF_SOME && column.getName().equals("indexableExtras"));
        table.tableConfig()
                .setFieldConfigList(withPaths.stream()
                        .map(column -> new FieldConfig.Builder(column)
                                .withEncodingType(
                                        column.endsWith("Extras")
                                                ? FieldConfig.EncodingType.RAW
                                                : FieldConfig.EncodingType.DICTIONARY)
                                .withIndexes(Json.of("{'paths':{}}"))
                                .build())
                        .collect(Collectors.toList()));
        return table;
    }

    private static List<String> columns(TestTable table, Predicate<FieldSpec> test) {
        return table.schema().getAllFieldSpecs().stream()
                .filter(test)
                .map(FieldSpec::getName)
                .toList();
    }

    TestTable table() {
        return _table;
    }

    QueriedTable add(State state, List<String> records) throws Exception {
        return add(state, _table, records);
    }

    /** {@code stored} is the table as it was when the segment was built. */
    QueriedTable add(State state, TestTable stored, List<String> records) throws Exception {
        TableFolder files = new TableFolder(stored);
        _files.add(files);
        String input = String.join("\n", records);
        File folder;
        if (state == State.CONSUMING || state == State.COMMITTED) {
            MutableSegmentImpl consuming = Segments.consuming(stored, files, records.size());
            consume(stored, consuming, input);
            if (state == State.CONSUMING) {
                _segments.add(consuming);
                return this;
            }
            folder = Segments.commit(stored, files, consuming);
            consuming.destroy();
        } else {
            folder = Segments.build(stored, files, input);
        }
        TestTable loaded = state == State.RELOADED ? _table : stored;
        _segments.add(ImmutableSegmentLoader.load(
                folder, new IndexLoadingConfig(loaded.tableConfig(), loaded.schema()), true));
        return this;
    }

    static void consume(TestTable table, MutableSegmentImpl segment, String input) throws Exception {
        try (Ingestion ingestion = new Ingestion(Route.DECODER, table)) {
            Outcome outcome = ingestion.ingest(input.getBytes(UTF_8));
            assertEquals(outcome.rejects(), List.of());
            for (GenericRow row : outcome.rows()) {
                segment.index(row, null);
            }
        }
    }

    List<IndexSegment> segments() {
        return _segments;
    }

    /** With the schema as a broker has it. */
    Tables tables() {
        Schema schema = SerializationUtils.clone(_table.schema());
        Reflection.newProxy(TableCache.class, InvocationHandler::invokeDefault).addBuiltInVirtualColumns(schema);
        PathTable paths = PathTable.of(List.of(_table.tableConfig()), schema);
        return name -> name.endsWith("events") ? paths : null;
    }

    /** The SQL that a broker's single-stage engine gets. */
    String printed(String sql) {
        return new Statement(sql).rewritten(tables(), false).sql();
    }

    /** As {@code query} answers on a folder. */
    List<List<Object>> ask(String sql) {
        return SqlRunner.run(_table.tableConfig(), _table.schema(), _segments, sql).rows().stream()
                .map(Arrays::asList)
                .toList();
    }

    List<List<Object>> askAsBroker(String sql) {
        return ask(printed(sql));
    }

    @Override
    public void close() throws IOException {
        _segments.forEach(IndexSegment::destroy);
        for (TableFolder files : _files) {
            files.close();
        }
    }
}
