package io.pinotconform.cli.sql;

import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import com.google.common.io.Closer;
import io.pinotconform.cli.failure.Failure;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.Predicate;
import org.apache.pinot.segment.local.segment.readers.PinotSegmentColumnReader;
import org.apache.pinot.segment.spi.IndexSegment;
import org.jspecify.annotations.Nullable;

/** Which paths the rows of some segments have. It reads them only when it is asked, and only as far as it must. */
final class StoredPaths {
    /** The rows of each segment from which names are suggested. */
    private static final int SAMPLE_ROWS = 10_000;

    private final QueryTable _table;
    private final List<? extends IndexSegment> _segments;
    private final Map<String, Boolean> _asked = new HashMap<>();
    private @Nullable Catalog _sample;

    StoredPaths(QueryTable table, List<? extends IndexSegment> segments) {
        _table = table;
        _segments = segments;
    }

    /** Whether the path, or one below it, has a column or is in some row. A null there counts. */
    boolean has(String path) {
        return _asked.computeIfAbsent(path, this::search);
    }

    private boolean search(String path) {
        String below = path + ".";
        Predicate<String> isIt = stored -> stored.equals(path) || stored.startsWith(below);
        if (_table.columnPaths().values().stream().anyMatch(isIt)) {
            return true;
        }
        Map<String, String> columns = Maps.filterValues(_table.jsonColumns(), path::startsWith);
        // A text that lacks the last key, and any escape that could spell it, need not be parsed.
        String key = path.substring(path.lastIndexOf('.') + 1);
        String escape = key.matches("[\\w@$ -]*") ? "\\u" : "\\";
        return anyCell(
                columns.keySet(),
                Integer.MAX_VALUE,
                (column, json) -> (json.contains(key) || json.contains(escape))
                        && JsonPaths.anyMatch(
                                json, columns.getOrDefault(column, ""), (stored, token) -> isIt.test(stored)));
    }

    Catalog all() {
        return catalog(Integer.MAX_VALUE);
    }

    Catalog sample() {
        if (_sample == null) {
            _sample = catalog(SAMPLE_ROWS);
        }
        return _sample;
    }

    private Catalog catalog(int rowsPerSegment) {
        Catalog catalog = new Catalog(_table);
        anyCell(_table.jsonColumns().keySet(), rowsPerSegment, (column, json) -> {
            catalog.add(column, json);
            return false;
        });
        return catalog;
    }

    /** The columns take turns row by row, so that a path in one is not first looked for in all of another. */
    private boolean anyCell(Set<String> columns, int rowsPerSegment, BiPredicate<String, String> test) {
        for (IndexSegment segment : _segments) {
            try (Closer open = Closer.create()) {
                Map<String, PinotSegmentColumnReader> readers = new HashMap<>();
                for (String column : Sets.intersection(columns, segment.getPhysicalColumnNames())) {
                    if (segment.getDataSource(column).getForwardIndex() != null) {
                        readers.put(column, open.register(new PinotSegmentColumnReader(segment, column)));
                    }
                }
                int rows = Math.min(rowsPerSegment, segment.getSegmentMetadata().getTotalDocs());
                for (int row = 0; row < rows; row++) {
                    if (Thread.currentThread().isInterrupted()) {
                        throw new Failure("The statement was stopped.");
                    }
                    for (Map.Entry<String, PinotSegmentColumnReader> reader : readers.entrySet()) {
                        if (reader.getValue().getValue(row) instanceof String json
                                && test.test(reader.getKey(), json)) {
                            return true;
                        }
                    }
                }
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
        return false;
    }
}
