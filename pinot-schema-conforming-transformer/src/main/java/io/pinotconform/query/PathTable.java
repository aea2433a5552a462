package io.pinotconform.query;

import io.pinotconform.config.internal.Layout;
import io.pinotconform.config.internal.TableConfigs;
import io.pinotconform.engine.internal.column.Column;
import io.pinotconform.engine.internal.plan.Plan;
import io.pinotconform.engine.internal.restore.RestoreExpression;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.function.Failable;
import org.apache.pinot.common.utils.request.RequestUtils;
import org.apache.pinot.spi.config.table.TableConfig;
import org.apache.pinot.spi.data.FieldSpec;
import org.apache.pinot.spi.data.Schema;
import org.apache.pinot.spi.utils.CommonConstants.Segment.BuiltInVirtualColumn;
import org.apache.pinot.spi.utils.builder.TableNameBuilder;
import org.apache.pinot.sql.parsers.CalciteSqlParser;
import org.apache.pinot.sql.parsers.SqlCompilationException;
import org.jspecify.annotations.Nullable;

/** What each name in a query means for one table. Immutable. */
public final class PathTable {
    /** How long a broker goes on using one, and so how long a change of the table takes to reach every query. */
    public static final Duration MAX_AGE = Duration.ofSeconds(5);

    /** Pinot's virtual columns, the columns of a timestamp index, and the words for the time that need no brackets. */
    private static final Pattern PINOTS_NAMES = Pattern.compile("\\*|\\$.+\\$[A-Z]+|(?i)current_(date|time|timestamp)");

    private final Layout _layout;
    private final Plan _plan;
    private final Map<String, String> _columnsByPath = new TreeMap<>();
    private final Map<String, String> _columnsInAnyCase = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

    /** The paths whose columns do not yet have every value, so that they are still read as paths. */
    private final Set<String> _moving = new HashSet<>();

    /** Those of them whose columns may be missing from a segment, or lack their null flags. */
    private final Set<String> _onlyInExtras = new HashSet<>();

    /** Takes a table's config, or both of a hybrid table. The first that has our block says where values are. */
    public static PathTable of(List<TableConfig> halves, Schema schema) {
        return new PathTable(halves.stream()
                .sorted(Comparator.comparing(half -> !TableConfigs.hasBlock(half)))
                .map(half -> TableConfigs.hasBlock(half) ? Layout.of(half, schema) : Layout.ofPlainRows(half, schema))
                .collect(Collectors.toList()));
    }

    private PathTable(List<Layout> halves) {
        _layout = halves.get(0);
        _plan = new Plan(_layout);
        _layout.columnPaths().forEach((column, path) -> _columnsByPath.put(path, column));
        _layout.schema().getColumnNames().forEach(column -> _columnsInAnyCase.put(column, column));
        virtualColumns().forEach(column -> _columnsInAnyCase.put(column, column));
        halves.forEach(half -> _onlyInExtras.addAll(half.config().backfill().pendingPaths()));
        halves.forEach(half -> _moving.addAll(half.config().backfill().backfillingPaths()));
        _onlyInExtras.removeAll(_moving);
        _moving.addAll(_onlyInExtras);
    }

    /** Each release has a constant for each of its own, but Pinot 1.3 has no list of them. */
    private static Stream<String> virtualColumns() {
        return Stream.of(BuiltInVirtualColumn.class.getFields())
                .filter(field -> field.getType() == String.class)
                .map(Failable.asFunction(field -> (String) field.get(null)));
    }

    /** The path of each column that records fill. */
    public Map<String, String> columnPaths() {
        return _layout.columnPaths();
    }

    /** The columns that hold paths, each with the start that those paths share: none for the extras. */
    public Map<String, String> jsonColumns() {
        Map<String, String> prefixes = new TreeMap<>();
        Stream.of(_layout.indexableExtras(), _layout.unindexableExtras())
                .filter(Objects::nonNull)
                .forEach(extras -> prefixes.put(extras.getName(), ""));
        Stream.of(_plan.columns())
                .filter(column -> column.takesObjects() && holdsPartOf(column, pathOf(column)))
                .forEach(column -> prefixes.put(column.name(), pathOf(column) + "."));
        return prefixes;
    }

    /** One name, resolved. It is a column or a path, or with neither it is Pinot's to judge. */
    static final class Name {
        static final Name PINOTS = new Name(null, null);

        final @Nullable String _column;
        final @Nullable String _path;

        Name(@Nullable String column, @Nullable String path) {
            _column = column;
            _path = path;
        }
    }

    /** {@code isStored} says whether some row has a path. Such a path wins over a column in another letter case. */
    Name resolve(String written, Predicate<String> isStored) {
        if (_layout.schema().hasColumn(written) || PINOTS_NAMES.matcher(written).matches()) {
            return unlessMoving(written, Name.PINOTS);
        }
        String renamed = _columnsByPath.get(written);
        if (renamed != null) {
            return unlessMoving(renamed, new Name(renamed, null));
        }
        String unqualified = withoutTableName(written);
        boolean hasOtherMeaning = _columnsInAnyCase.containsKey(written) || !unqualified.equals(written);
        if (!hasOtherMeaning || isStored.test(written)) {
            return new Name(null, belowRenamedColumn(written));
        }
        return _columnsInAnyCase.containsKey(written) || _layout.schema().hasColumn(unqualified)
                ? unlessMoving(_columnsInAnyCase.getOrDefault(written, unqualified), Name.PINOTS)
                : resolve(unqualified, isStored);
    }

    private Name unlessMoving(String column, Name otherwise) {
        String path = _layout.columnPaths().get(column);
        return path != null && _moving.contains(path) ? new Name(null, path) : otherwise;
    }

    private String withoutTableName(String name) {
        String table =
                TableNameBuilder.extractRawTableName(_layout.tableConfig().getTableName());
        return Stream.of(table + ".", table.substring(table.indexOf('.') + 1) + ".")
                .filter(prefix -> name.regionMatches(true, 0, prefix, 0, prefix.length()))
                .map(prefix -> name.substring(prefix.length()))
                .findFirst()
                .orElse(name);
    }

    /** What is inside a JSON column answers to that column's name too. */
    private String belowRenamedColumn(String name) {
        for (Column column : _plan.columns()) {
            String path = _layout.columnPaths().get(column.name());
            if (path != null && column.takesObjects() && name.startsWith(column.name() + ".")) {
                return path + name.substring(column.name().length());
            }
        }
        return name;
    }

    @Nullable
    FieldSpec specOf(String column) {
        return _layout.schema().getFieldSpecFor(_columnsInAnyCase.getOrDefault(withoutTableName(column), column));
    }

    PathSources sourcesOf(String path) {
        List<PathSources.Source> sources = new ArrayList<>();
        Stream.of(_layout.indexableExtras(), _layout.unindexableExtras())
                .filter(Objects::nonNull)
                .forEach(extras -> sources.add(columnSource(extras.getName(), path)));
        List<Column> holders = Stream.of(_plan.columns())
                .filter(column -> holdsPartOf(column, path))
                .collect(Collectors.toList());
        Column only = holders.size() == 1 ? holders.get(0) : null;
        if (only != null && only.isJson() && path.startsWith(pathOf(only) + ".")) {
            sources.add(columnSource(only.name(), path.substring(pathOf(only).length() + 1)));
        } else if (!holders.isEmpty()) {
            // A column may hold only a reading of the original in the extras. Restoring knows which of them counts.
            sources.clear();
            String record = RestoreExpression.withColumns(
                    _plan, holders.stream().map(Column::name).collect(Collectors.toSet()));
            sources.add(new PathSources.Source(CalciteSqlParser.compileToExpression(record), path));
        }
        if (sources.isEmpty()) {
            throw new SqlCompilationException("Unknown column '" + path + "'. The table keeps no extras.");
        }
        return new PathSources(sources);
    }

    private boolean holdsPartOf(Column column, String path) {
        if (column.isDerived()
                || _onlyInExtras.contains(pathOf(column))
                || !_layout.columnPaths().containsKey(column.name())) {
            return false;
        }
        String own = pathOf(column) + ".";
        return own.startsWith(path + ".") || (column.takesObjects() && path.startsWith(own));
    }

    private String pathOf(Column column) {
        return _layout.columnPaths().getOrDefault(column.name(), column.name());
    }

    private static PathSources.Source columnSource(String column, String path) {
        return new PathSources.Source(RequestUtils.getIdentifierExpression(column), path);
    }
}
