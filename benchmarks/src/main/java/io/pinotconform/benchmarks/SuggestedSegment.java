package io.pinotconform.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.pinotconform.cli.definition.TableDefinition;
import io.pinotconform.cli.profile.Profiler;
import io.pinotconform.cli.segment.SegmentBuilder;
import io.pinotconform.cli.sql.SqlRunner;
import io.pinotconform.cli.suggest.ColumnChoice;
import io.pinotconform.cli.suggest.Suggestion;
import io.pinotconform.testing.Json;
import io.pinotconform.testing.Segments;
import io.pinotconform.testing.TableFolder;
import io.pinotconform.testing.TestTable;
import java.io.Closeable;
import java.io.File;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.commons.io.FileUtils;
import org.apache.pinot.segment.local.segment.readers.GenericRowRecordReader;
import org.apache.pinot.segment.spi.IndexSegment;
import org.apache.pinot.spi.data.FieldSpec.DataType;
import org.apache.pinot.spi.data.readers.GenericRow;

/**
 * A set as one segment, either in the table that {@code suggest} gives or in a single JSON-indexed column, with the
 * same two queries in the words that each needs. They go by the best-filled text path that has few values.
 */
final class SuggestedSegment implements Closeable {
    private final TestTable _table;
    private final TableFolder _files;
    private final File _folder;
    private final IndexSegment _segment;
    private final String _path;
    private final String _filter;
    private final String _groupBy;

    SuggestedSegment(LogSet set, boolean suggested) throws Exception {
        Profiler profiler = new Profiler();
        for (byte[] message : set.messages()) {
            profiler.add(message, false);
        }
        Suggestion suggestion = new Suggestion(profiler.finish(), "events", Suggestion.DEFAULT_MAX_COLUMNS, null);
        _path = suggestion.columns().stream()
                .filter(each -> each.storage() == ColumnChoice.Storage.INVERTED && each.type() == DataType.STRING)
                .filter(each -> !each.multiValue() && each.name().equals(each.path()))
                .findFirst()
                .orElseThrow(() -> new IllegalStateException("The set has no text path with few values"))
                .path();
        String value = set.messages().stream()
                .map(message -> Json.parse(new String(message, UTF_8)).at("/" + _path.replace('.', '/')))
                .filter(node -> node.isTextual() && !node.asText().contains("'"))
                .findFirst()
                .orElseThrow()
                .asText();
        String key = suggested ? '"' + _path + '"' : "JSON_EXTRACT_INDEX(record, '$." + _path + "', 'STRING', 'null')";
        String condition = suggested
                ? key + " = '" + value + "'"
                : "JSON_MATCH(record, '\"$." + _path + "\" = ''" + value + "''')";
        _filter = "SELECT COUNT(*) FROM events WHERE " + condition;
        _groupBy = "SELECT " + key + ", COUNT(*) FROM events GROUP BY 1 ORDER BY 1 LIMIT 1000";

        TableDefinition definition = suggestion.draft().definition();
        _table = suggested ? new TestTable(definition.schema(), definition.tableConfig()) : singleColumn();
        _files = new TableFolder(_table);
        _folder = suggested
                ? Segments.build(_table, _files, set.asFile())
                : Segments.build(_table, _files, wholeRecords(set));
        _segment = SegmentBuilder.open(_table.tableConfig(), _table.schema(), _folder.toPath());
    }

    /** As well configured as our extras are, so that the difference is the columns. */
    private static TestTable singleColumn() throws IOException {
        TestTable table = TestTable.of("{'columns':{'record':'JSON','indexableExtras':null,'unindexableExtras':null}}")
                .withoutBlock();
        JsonStorage.compress(table, "record", true);
        return table;
    }

    private static GenericRowRecordReader wholeRecords(LogSet set) {
        List<GenericRow> rows = new ArrayList<>();
        for (byte[] message : set.messages()) {
            GenericRow row = new GenericRow();
            row.putValue("record", new String(message, UTF_8));
            rows.add(row);
        }
        return new GenericRowRecordReader(rows);
    }

    String path() {
        return _path;
    }

    long bytes() {
        return FileUtils.sizeOfDirectory(_folder);
    }

    List<Object[]> filter() {
        return run(_filter);
    }

    List<Object[]> groupBy() {
        return run(_groupBy);
    }

    /** Both answers, to hold against the other table's. */
    String answers() {
        return Arrays.deepToString(new Object[] {filter().toArray(), groupBy().toArray()});
    }

    /** Null handling is off, as on a broker by default. */
    private List<Object[]> run(String sql) {
        String query = "SET enableNullHandling = false; " + sql;
        return SqlRunner.run(_table.tableConfig(), _table.schema(), List.of(_segment), query)
                .rows();
    }

    @Override
    public void close() throws IOException {
        _segment.destroy();
        _files.close();
    }
}
