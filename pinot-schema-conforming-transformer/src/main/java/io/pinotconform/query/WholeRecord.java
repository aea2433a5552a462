package io.pinotconform.query;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import io.pinotconform.config.internal.RecordPolicies;
import io.pinotconform.engine.internal.column.Column;
import io.pinotconform.engine.internal.path.Functions;
import io.pinotconform.engine.internal.path.PathBinding;
import io.pinotconform.engine.internal.path.PathNames;
import io.pinotconform.engine.internal.path.PathPredicate;
import io.pinotconform.engine.internal.path.PathType;
import io.pinotconform.engine.internal.path.TextSearch;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import org.apache.calcite.sql.SqlNode;
import org.apache.pinot.spi.data.FieldSpec.DataType;
import org.apache.pinot.spi.utils.JsonUtils;
import org.apache.pinot.sql.parsers.SqlCompilationException;

/** The names and the function that speak of all of a record, and the calls that read them. */
final class WholeRecord {
    static final String RECORD = "$record";
    static final String PATHS = "$paths";
    static final String SEARCH = "conformsearch";

    private final PathTable _table;
    private final StoredValues _columns;

    WholeRecord(PathTable table, StoredValues columns) {
        _table = table;
        _columns = columns;
    }

    static boolean isName(String name) {
        return name.equals(RECORD) || name.equals(PATHS);
    }

    /** The JSON of either name, in the form that a path has, so that it goes by element as one does. */
    SqlNode json(String name) {
        return Sql.call(
                Functions.PATH,
                Sql.json(JsonUtils.newObjectNode().put(PathBinding.PATH, name).put(PathBinding.WHOLE, true)),
                name.equals(PATHS) ? paths() : Sql.call(Functions.JSON, _columns.computed(_table.restoring())));
    }

    private SqlNode paths() {
        ObjectNode options = JsonUtils.newObjectNode();
        ArrayNode roots = options.putArray(PathNames.ROOTS);
        _table.extras().forEach(extras -> roots.addNull());
        RecordPolicies policies = _table.layout().config().policies();
        policies.nullMarkersOf(null).forEach(options.withArray(PathBinding.NULL_MARKERS)::add);
        for (Column column : _table.recordColumns()) {
            roots.add(_table.pathOf(column));
            Set<String> markers = policies.nullMarkersOf(column.name());
            if (!markers.equals(policies.nullMarkersOf(null))) {
                markers.forEach(
                        options.withObjectProperty(PathNames.OWN_MARKERS).putArray(_table.pathOf(column))::add);
            }
        }
        return call(Functions.NAMES, options, column -> true, PathType.COUNT);
    }

    /** What {@code conformSearch(text)} or {@code conformSearch(t."$record", text)} stands for. */
    static Name search(SqlNode call, ValueRewriter values) {
        List<SqlNode> operands = Sql.children(call);
        Name record = values.beforeGrouping().nameOf(operands.size() == 2 ? operands.get(0) : Sql.name(RECORD));
        WholeRecord whole = record == null || record._path == null ? null : record._path.wholeRecord();
        Constant text = operands.isEmpty() ? null : Constant.of(operands.get(operands.size() - 1), values.types());
        if (whole == null || text == null || text._value == null || operands.size() > 2) {
            throw new SqlCompilationException("conformSearch looks for a constant in a table that has the plugin's"
                    + " block. Write conformSearch('text'), or in a join conformSearch(alias.\"$record\", 'text').");
        }
        Name name = new Name(values.identityOf(call), whole.search(text._value.toString()));
        name._type = DataType.BOOLEAN;
        name._relation = Objects.requireNonNull(record)._relation;
        return name;
    }

    /** A string that a column of numbers or booleans has converted is in the extras too. */
    private SqlNode search(String text) {
        boolean needsNumbers = new TextSearch(text).mayBeInNumber();
        Predicate<Column> mayHold = column -> column.valueType() != DataType.BOOLEAN
                && (needsNumbers || !column.valueType().getStoredType().isNumeric());
        return Sql.equal(call(Functions.FIND, TextNode.valueOf(text), mayHold, PathType.TEXT), PathPredicate.TRUE);
    }

    /** Its arguments are the literal, the extras, and the JSON of each wanted column. */
    private SqlNode call(String function, JsonNode literal, Predicate<Column> isWanted, PathType type) {
        List<SqlNode> arguments = new ArrayList<>(List.of(Sql.json(literal)));
        _table.extras().forEach(extras -> arguments.add(_columns.argument(extras)));
        _table.recordColumns().stream()
                .filter(isWanted)
                .forEach(column -> arguments.add(
                        column.isJson()
                                ? _columns.argument(column.name())
                                : new BoundPath(_table, _table.pathOf(column), _columns).restoredJson(type)));
        return Sql.call(function, arguments);
    }
}
