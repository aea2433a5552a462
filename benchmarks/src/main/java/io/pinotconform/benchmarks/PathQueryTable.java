package io.pinotconform.benchmarks;

import com.fasterxml.jackson.databind.JsonNode;
import io.pinotconform.cli.segment.SegmentBuilder;
import io.pinotconform.cli.sql.OutdatedColumns;
import io.pinotconform.cli.sql.QueryTable;
import io.pinotconform.cli.sql.SegmentQueries;
import io.pinotconform.testing.Json;
import io.pinotconform.testing.TestTable;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * A set as one segment with a JSON index. Its queries go by the best-filled path in the extras that holds only strings,
 * one of them in at most 1% of the rows. The filter asks for its rarest value.
 */
final class PathQueryTable implements Closeable {
    private final SegmentJob _job;
    private final TestTable _table;
    private final SegmentQueries _queries;
    private final String _path;
    private final String _value;

    PathQueryTable(LogSet set) throws Exception {
        Map<String, List<String>> values = new TreeMap<>();
        Set<String> unfit = new HashSet<>();
        new MessageFeed(Side.DECODER, set)
                .forEachRow(row -> collect(Json.parse((String) row.getValue("indexableExtras")), "", values, unfit));
        values.keySet().removeAll(unfit);
        values.values()
                .removeIf(all -> Collections.min(counts(all).values()) * 100
                        > set.messages().size());
        Map.Entry<String, List<String>> best = Collections.max(
                values.entrySet(),
                Comparator.comparingInt(path -> path.getValue().size()));
        _path = best.getKey();
        Map<String, Long> counts = counts(best.getValue());
        _value =
                Collections.min(counts.entrySet(), Map.Entry.comparingByValue()).getKey();
        _job = new SegmentJob(Side.DECODER, set, true);
        _table = set.table();
        _queries = new SegmentQueries(
                new QueryTable(List.of(_table.tableConfig()), _table.schema()),
                List.of(SegmentBuilder.open(
                        _table.tableConfig(), _table.schema(), _job.build().toPath())),
                OutdatedColumns.NONE);
        if (!Arrays.deepEquals(answers(true), answers(false))) {
            throw new IllegalStateException("The queries by path and by hand give different answers for " + _path);
        }
        System.out.printf("The path is %s, and %d rows match.%n", _path, counts.get(_value));
    }

    private static Map<String, Long> counts(List<String> values) {
        return values.stream().collect(Collectors.groupingBy(value -> value, TreeMap::new, Collectors.counting()));
    }

    /**
     * A path is unfit if it holds anything but strings without an apostrophe. Keys that JSON_EXTRACT_SCALAR would miss
     * are passed over.
     */
    private static void collect(JsonNode node, String path, Map<String, List<String>> values, Set<String> unfit) {
        if (node.isTextual() && !node.asText().contains("'")) {
            values.computeIfAbsent(path, unused -> new ArrayList<>()).add(node.asText());
        } else if (!node.isNull()) {
            unfit.add(path);
        }
        node.properties().stream()
                .filter(member -> member.getKey().matches("[\\w ]+"))
                .forEach(member -> collect(
                        member.getValue(),
                        path.isEmpty() ? member.getKey() : path + "." + member.getKey(),
                        values,
                        unfit));
    }

    private Object[] answers(boolean byPath) {
        return new Object[] {filter(byPath).toArray(), groupBy(byPath).toArray()};
    }

    List<Object[]> filter(boolean byPath) {
        return run(
                "COUNT(*)",
                byPath
                        ? "WHERE \"%s\" = '%s'".formatted(_path, _value)
                        : "WHERE JSON_MATCH(indexableExtras, '\"$.%s\" = ''%s''')".formatted(_path, _value));
    }

    List<Object[]> groupBy(boolean byPath) {
        String key = byPath
                ? '"' + _path + '"'
                : "JSON_EXTRACT_SCALAR(indexableExtras, '$[\"%s\"]', 'STRING', 'null')"
                        .formatted(_path.replace(".", "\"][\""));
        return run(key + ", COUNT(*)", "GROUP BY 1 ORDER BY 2 DESC, 1 LIMIT 10");
    }

    /** Null handling is off, as on a broker by default. */
    private List<Object[]> run(String selected, String clauses) {
        String sql = "SET enableNullHandling = false; SELECT %s FROM \"%s\" %s"
                .formatted(selected, _table.schema().getSchemaName(), clauses);
        return _queries.query(sql).rows();
    }

    @Override
    public void close() throws IOException {
        _queries.close();
        _job.close();
    }
}
