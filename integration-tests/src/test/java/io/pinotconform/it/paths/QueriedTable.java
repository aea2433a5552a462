package io.pinotconform.it.paths;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.testng.Assert.assertEquals;

import com.fasterxml.jackson.databind.JsonNode;
import io.pinotconform.cli.sql.SqlRunner;
import io.pinotconform.query.PathQuery;
import io.pinotconform.query.PathTable;
import io.pinotconform.testing.Ingestion;
import io.pinotconform.testing.Outcome;
import io.pinotconform.testing.Route;
import io.pinotconform.testing.Segments;
import io.pinotconform.testing.TableFolder;
import io.pinotconform.testing.TestTable;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.pinot.common.request.PinotQuery;
import org.apache.pinot.segment.local.indexsegment.immutable.ImmutableSegmentLoader;
import org.apache.pinot.segment.local.indexsegment.mutable.MutableSegmentImpl;
import org.apache.pinot.segment.local.segment.index.loader.IndexLoadingConfig;
import org.apache.pinot.segment.spi.IndexSegment;
import org.apache.pinot.spi.config.table.JsonIndexConfig;
import org.apache.pinot.spi.data.ComplexFieldSpec;
import org.apache.pinot.spi.data.DimensionFieldSpec;
import org.apache.pinot.spi.data.FieldSpec;
import org.apache.pinot.spi.data.FieldSpec.DataType;
import org.apache.pinot.spi.data.readers.GenericRow;
import org.apache.pinot.sql.parsers.CalciteSqlParser;

/** The same records in a sealed and in a consuming segment, to be asked in SQL. */
final class QueriedTable implements Closeable {
    enum State {
        SEALED,
        CONSUMING
    }

    enum Index {
        NONE,
        DEFAULT,
        ONE_LEVEL
    }

    private final TestTable _table;
    private final JsonNode _definition;
    private final TableFolder _files;
    private final IndexSegment _sealed;
    private final IndexSegment _consuming;

    /** The definition is in the case format, where a column's type can also be {@code MAP} and its values' type. */
    QueriedTable(JsonNode definition, Index index, List<String> records) throws Exception {
        _table = table(definition, index);
        _definition = definition;
        _files = new TableFolder(_table);
        String input = String.join("\n", records);
        IndexLoadingConfig loading = new IndexLoadingConfig(_table.tableConfig(), _table.schema());
        _sealed = ImmutableSegmentLoader.load(Segments.build(_table, _files, input), loading);
        _consuming = consume(input, records.size());
    }

    private static TestTable table(JsonNode definition, Index index) throws IOException {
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
                                "key", new DimensionFieldSpec("key", DataType.STRING, true),
                                "value", new DimensionFieldSpec("value", values, true))));
            }
        }
        TestTable table = TestTable.of(plain);
        maps.forEach(table.schema()::addField);
        table.tableConfig()
                .getIndexingConfig()
                .setNoDictionaryColumns(maps.stream().map(FieldSpec::getName).toList());
        JsonIndexConfig config = new JsonIndexConfig();
        config.setMaxLevels(index == Index.ONE_LEVEL ? 1 : -1);
        table.tableConfig()
                .getIndexingConfig()
                .setJsonIndexConfigs(table.schema().getAllFieldSpecs().stream()
                        .filter(column -> index != Index.NONE && column.getDataType() == DataType.JSON)
                        .map(FieldSpec::getName)
                        .filter(column -> !column.equals("unindexableExtras"))
                        .collect(Collectors.toMap(column -> column, column -> config)));
        return table;
    }

    private IndexSegment consume(String input, int records) throws Exception {
        MutableSegmentImpl segment = Segments.consuming(_table, _files, records);
        try (Ingestion ingestion = new Ingestion(Route.DECODER, _table)) {
            Outcome outcome = ingestion.ingest(input.getBytes(UTF_8));
            assertEquals(outcome.rejects(), List.of());
            for (GenericRow row : outcome.rows()) {
                segment.index(row, null);
            }
        }
        return segment;
    }

    List<List<Object>> ask(State state, String sql) {
        return ask(_table, state, sql);
    }

    /** Asks the same segment, under a table config that names another JSON index than the segment has. */
    List<List<Object>> askAsIf(Index configured, State state, String sql) throws IOException {
        return ask(table(_definition, configured), state, sql);
    }

    /** Runs the printed SQL on a table without our block, so that nothing is rewritten again. */
    List<List<Object>> askAsPrinted(State state, String sql) throws IOException {
        return ask(_table.withoutBlock(), state, printed(sql));
    }

    String printed(String sql) {
        PinotQuery parsed = CalciteSqlParser.compileToPinotQueryWithoutRewrites(sql);
        parsed.setQueryOptions(CalciteSqlParser.compileToSqlNodeAndOptions(sql).getOptions());
        PathQuery query =
                PathQuery.of(parsed, PathTable.of(List.of(_table.tableConfig()), _table.schema()), path -> false);
        return query == null ? sql : query.sql();
    }

    private List<List<Object>> ask(TestTable table, State state, String sql) {
        IndexSegment segment = state == State.SEALED ? _sealed : _consuming;
        return SqlRunner.run(table.tableConfig(), table.schema(), List.of(segment), sql).rows().stream()
                .map(Arrays::asList)
                .toList();
    }

    @Override
    public void close() throws IOException {
        _sealed.destroy();
        _consuming.destroy();
        _files.close();
    }
}
