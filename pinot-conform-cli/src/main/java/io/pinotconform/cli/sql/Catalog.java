package io.pinotconform.cli.sql;

import com.fasterxml.jackson.core.JsonToken;
import io.pinotconform.cli.output.Console;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.apache.commons.text.similarity.LevenshteinDistance;
import org.apache.pinot.spi.data.FieldSpec;
import org.apache.pinot.sql.parsers.CalciteSqlParser;

/** The columns of a table, and the paths of the JSON texts that were added, with their types. */
public final class Catalog {
    /** Keys may be data, so there may be no end of paths. */
    public static final int MAX_PATHS = 20_000;

    private static final int MAX_PATH_LENGTH = CalciteSqlParser.CALCITE_SQL_PARSER_IDENTIFIER_MAX_LENGTH;

    private final QueryTable _table;
    private final Map<String, Found> _paths = new TreeMap<>();
    private final Set<String> _warnings = new LinkedHashSet<>();

    private record Found(Set<String> types, Set<String> columns) {}

    public Catalog(QueryTable table) {
        _table = table;
    }

    /** Takes a cell of one of the table's JSON columns. */
    public void add(String column, String json) {
        JsonPaths.anyMatch(json, _table.jsonColumns().getOrDefault(column, ""), (path, token) -> {
            find(path).ifPresent(found -> {
                found.types().add(typeOf(token));
                found.columns().add(column);
            });
            return false;
        });
    }

    /** Takes a path whose type may not be known. */
    public void add(String path) {
        find(path);
    }

    private Optional<Found> find(String path) {
        if (path.length() > MAX_PATH_LENGTH || (_paths.size() == MAX_PATHS && !_paths.containsKey(path))) {
            _warnings.add("Some paths are not listed: the list ends at " + Console.count(MAX_PATHS, "path")
                    + ", and takes none of more than " + Console.count(MAX_PATH_LENGTH, "character") + ".");
            return Optional.empty();
        }
        return Optional.of(_paths.computeIfAbsent(path, unused -> new Found(new TreeSet<>(), new TreeSet<>())));
    }

    public void warn(String warning) {
        _warnings.add(warning);
    }

    private static String typeOf(JsonToken token) {
        return switch (token) {
            case START_OBJECT -> "object";
            case START_ARRAY -> "array";
            case VALUE_STRING -> "string";
            case VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT -> "number";
            case VALUE_NULL -> "null";
            default -> "boolean";
        };
    }

    /** Every name that a query may use, the columns first. */
    public Set<String> names() {
        Set<String> names = new LinkedHashSet<>(_table.columns());
        names.addAll(_table.columnPaths().values());
        names.addAll(_paths.keySet());
        return names;
    }

    String nearest(String written) {
        String wanted = written.toLowerCase(Locale.ROOT);
        Map<String, Integer> distances = new LinkedHashMap<>();
        for (String name : names()) {
            String known = name.toLowerCase(Locale.ROOT);
            // The last keys of a path, without those above them, are as near as one wrong letter.
            distances.put(
                    name,
                    known.endsWith("." + wanted)
                            ? 1
                            : LevenshteinDistance.getDefaultInstance().apply(wanted, known));
        }
        return Collections.min(distances.entrySet(), Map.Entry.comparingByValue())
                .getKey();
    }

    QueryResult asResult() {
        List<Object[]> rows = new ArrayList<>();
        for (String column : _table.columns()) {
            FieldSpec spec = _table.schema().getFieldSpecFor(column);
            String type = spec.getDataType() + (spec.isSingleValueField() ? "" : "[]");
            rows.add(new Object[] {column, "column", type, column});
            String path = _table.columnPaths().getOrDefault(column, column);
            if (!path.equals(column)) {
                rows.add(new Object[] {path, "path", type, column});
            }
        }
        // What did not fit a column is in the extras under the column's path, but that name means the column.
        Set<String> taken = new HashSet<>(_table.columns());
        taken.addAll(_table.columnPaths().values());
        _paths.forEach((path, found) -> {
            if (!taken.contains(path)) {
                rows.add(
                        new Object[] {path, "path", String.join(", ", found.types()), String.join(", ", found.columns())
                        });
            }
        });
        return new QueryResult(List.of("name", "kind", "type", "storedIn"), rows, List.copyOf(_warnings));
    }
}
