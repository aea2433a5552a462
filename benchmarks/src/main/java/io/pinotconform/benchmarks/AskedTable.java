package io.pinotconform.benchmarks;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.pinotconform.cli.segment.SegmentBuilder;
import io.pinotconform.cli.sql.OutdatedColumns;
import io.pinotconform.cli.sql.QueryTable;
import io.pinotconform.cli.sql.SegmentQueries;
import io.pinotconform.plugin.ConformingRecordReader;
import io.pinotconform.query.PathQuery;
import io.pinotconform.query.PathTable;
import io.pinotconform.query.Tables;
import io.pinotconform.testing.Segments;
import io.pinotconform.testing.TableFolder;
import io.pinotconform.testing.TestTable;
import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.pinot.common.function.FunctionRegistry;
import org.apache.pinot.segment.spi.IndexSegment;
import org.apache.pinot.spi.data.readers.RecordReader;
import org.apache.pinot.spi.utils.JsonUtils;
import org.apache.pinot.sql.parsers.CalciteSqlParser;

/** A log in one segment, stored in one way. */
final class AskedTable implements Closeable {
    /** Where the paths of the questions are. */
    enum Way {
        /** In columns, which Pinot reads without our rewriter. */
        PINOT,
        COLUMN,
        INDEX,
        ROWS
    }

    static {
        // As a server does at start-up.
        FunctionRegistry.init();
    }

    private final TestTable _table;
    private final TableFolder _files;
    private final IndexSegment _segment;
    private final SegmentQueries _queries;

    AskedTable(List<byte[]> messages, Questions questions, Way way) throws Exception {
        ObjectNode definition = JsonUtils.newObjectNode();
        ObjectNode columns = definition.putObject("columns");
        if (way == Way.COLUMN) {
            for (String path : List.of(questions.group(), questions.text())) {
                columns.putObject(path).put("dataType", "STRING").put("maxLength", Integer.MAX_VALUE);
            }
            columns.put(questions.number(), questions.isWhole() ? "LONG" : "DOUBLE");
        }
        _table = TestTable.of(definition);
        JsonStorage.compress(_table, way == Way.ROWS ? JsonStorage.Index.NONE : JsonStorage.Index.PATHS);
        _files = new TableFolder(_table);
        Path input = input();
        try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(input))) {
            for (byte[] message : messages) {
                out.write(message);
                out.write('\n');
            }
        }
        try (RecordReader reader = new ConformingRecordReader(_table.plan())) {
            reader.init(input.toFile(), _table.fieldsToRead(), null);
            _segment = SegmentBuilder.open(
                    _table.tableConfig(),
                    _table.schema(),
                    Segments.build(_table, _files, reader).toPath());
        }
        _queries = new SegmentQueries(
                new QueryTable(List.of(_table.tableConfig()), _table.schema()),
                List.of(_segment),
                OutdatedColumns.NONE);
        PathTable paths = PathTable.of(List.of(_table.tableConfig()), _table.schema());
        _tables = name -> paths;
    }

    private final Tables _tables;

    /** The log as JSON Lines. */
    Path input() {
        return _files.folder().resolve("input");
    }

    /** As a broker and a server answer, with null handling on. */
    List<Object[]> ask(String sql, Way way) {
        String sent = way == Way.PINOT
                ? "SET enableNullHandling = true; SET serverReturnFinalResult = false; " + sql
                : Objects.requireNonNull(PathQuery.of(
                                CalciteSqlParser.compileToSqlNodeAndOptions(sql), Map.of(), _tables, false))
                        .sql();
        return _queries.run(sent).rows();
    }

    @Override
    public void close() throws IOException {
        _queries.close();
        _files.close();
    }
}
