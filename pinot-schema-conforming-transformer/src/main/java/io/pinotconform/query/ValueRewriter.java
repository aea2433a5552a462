package io.pinotconform.query;

import io.pinotconform.engine.internal.path.Functions;
import io.pinotconform.engine.internal.path.PathBinding;
import io.pinotconform.engine.internal.path.PathType;
import io.pinotconform.engine.internal.path.TextForm;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.commons.lang3.StringUtils;
import org.apache.pinot.common.utils.request.RequestUtils;
import org.apache.pinot.spi.data.FieldSpec.DataType;
import org.apache.pinot.sql.parsers.SqlCompilationException;
import org.jspecify.annotations.Nullable;

/** Rewrites the names in an expression that gives a value. It changes no tree that it is given, but for subqueries. */
final class ValueRewriter {
    private static final Set<String> READS = Stream.of(PathType.values())
            .map(type -> type.function().toLowerCase(Locale.ROOT))
            .collect(Collectors.toSet());

    private final Rewriting _rewriting;
    private final Scope _scope;
    /** Set once the rows are grouped. A path can then be had only from a key, or inside an aggregate. */
    private final @Nullable Groups _groups;
    /** Set where arrays go by element. */
    private final @Nullable Elements _elements;

    private final Subqueries _subqueries;
    private final Map<String, BoundPath> _typedColumns;
    private final Types _types = new Types(this);

    ValueRewriter(Rewriting rewriting, Scope scope) {
        this(rewriting, scope, null, null, new Subqueries(rewriting, scope), new LinkedHashMap<>());
    }

    private ValueRewriter(
            Rewriting rewriting,
            Scope scope,
            @Nullable Groups groups,
            @Nullable Elements elements,
            Subqueries subqueries,
            Map<String, BoundPath> typedColumns) {
        _rewriting = rewriting;
        _scope = scope;
        _groups = groups;
        _elements = elements;
        _subqueries = subqueries;
        _typedColumns = typedColumns;
    }

    ValueRewriter after(Groups groups) {
        return new ValueRewriter(_rewriting, _scope, groups, null, _subqueries, _typedColumns);
    }

    ValueRewriter beforeGrouping() {
        return _groups == null ? this : new ValueRewriter(_rewriting, _scope, null, null, _subqueries, _typedColumns);
    }

    ValueRewriter byElement(@Nullable Elements elements) {
        return new ValueRewriter(_rewriting, _scope, _groups, elements, _subqueries, _typedColumns);
    }

    Rewriting rewriting() {
        return _rewriting;
    }

    Types types() {
        return _types;
    }

    Subqueries subqueries() {
        return _subqueries;
    }

    @Nullable
    Groups groups() {
        return _groups;
    }

    ConditionRewriter conditions() {
        return new ConditionRewriter(this);
    }

    /** The columns that were selected, grouped or sorted in a type that some values may not have. */
    Map<String, BoundPath> typedColumns() {
        return _typedColumns;
    }

    /** Null unless the node is a name, a group's key, a subquery or a search. */
    @Nullable
    Name nameOf(SqlNode node) {
        Name key = _groups == null || node instanceof SqlLiteral ? null : _groups.keyFor(identityOf(node));
        if (key != null || Sql.isQuery(node)) {
            return key != null ? key : _subqueries.nameOf(node);
        }
        if (Sql.function(node).equals(WholeRecord.SEARCH)) {
            return WholeRecord.search(node, this);
        }
        if (Sql.function(node).equals("arraytomv")) {
            // A path goes by element anyway.
            Name array = nameOf(Sql.operand(node, 0));
            return array != null && array._isFromPath ? array : null;
        }
        return node instanceof SqlIdentifier && !Sql.isStar(node) ? _scope.resolve((SqlIdentifier) node) : null;
    }

    /** Is equal for two spellings of one expression. */
    String identityOf(SqlNode node) {
        if (node instanceof SqlIdentifier && !Sql.isStar(node)) {
            return StringUtils.wrap(
                    _scope.resolve((SqlIdentifier) node)._identity.replace("\"", "\"\""), '"');
        }
        if (!(node instanceof SqlCall || node instanceof SqlNodeList) || Sql.isQuery(node)) {
            return SqlPrinter.print(node);
        }
        String call = node instanceof SqlCall
                ? RequestUtils.canonicalizeFunctionName(
                                ((SqlCall) node).getOperator().getName())
                        + ((SqlCall) node).getFunctionQuantifier()
                : "";
        return Sql.children(node).stream().map(this::identityOf).collect(Collectors.joining(",", call + "(", ")"));
    }

    /** What a query around this one knows of a selected expression. */
    Name describe(SqlNode node) {
        Name name = nameOf(node);
        if (name == null) {
            name = new Name("", node);
            name._isFromPath = _types.isFromPath(node);
            name._type = _types.hasNoOrder(node) ? null : _types.of(node);
        }
        return name;
    }

    /** An expression as it is selected or sorted. {@code isResult} says that it goes to the client. */
    SqlNode selected(SqlNode node, boolean isResult) {
        Name name = nameOf(node);
        if (name == null) {
            return Sql.isAggregate(node) ? new Aggregates(this).selected(node, isResult) : value(node, null);
        }
        BoundPath path = checked(name)._path;
        if (path == null) {
            return name.value();
        }
        if (isResult && path.isListOfPaths()) {
            return array(node);
        }
        if (name.keepsItsType() && path.hasUsableColumn()) {
            _typedColumns.put(String.valueOf(name._label), path);
        }
        // Pinot sorts by the time column, and skips segments by it, only if it sees that column.
        return name.isTimeColumn()
                ? path.raw()
                : name.keepsItsType() && name._type != DataType.MAP
                        ? path.column()
                        : read(path.json(PathType.STRING), PathType.STRING);
    }

    /** If the expression is a path, or passes one on, that is read as {@code wanted}, or else as it is. */
    SqlNode value(SqlNode node, @Nullable PathType wanted) {
        Name name = nameOf(node);
        if (name != null) {
            return valueOf(checked(name), node, wanted);
        }
        if (!(node instanceof SqlCall)) {
            return Sql.map(node, child -> value(child, wanted));
        }
        if (Sql.isAggregate(node)) {
            return new Aggregates(this).value(node, wanted);
        }
        if (node.getKind() == SqlKind.OVER) {
            return Windows.rewrite(node, wanted, this);
        }
        if (ConditionRewriter.isCondition(node)) {
            return conditions().truthValue(node);
        }
        return Choices.resultsOf(node).isEmpty()
                ? new Calls(this).rewrite((SqlCall) node, wanted)
                : new Choices(this).rewrite((SqlCall) node, wanted);
    }

    private Name checked(Name name) {
        if (_groups != null && name._path != null && _scope.owns(name)) {
            throw new SqlCompilationException("'" + name._label + "' must be in GROUP BY, or inside an aggregate.");
        }
        return name;
    }

    private SqlNode valueOf(Name name, SqlNode node, @Nullable PathType wanted) {
        if (!name._isFromPath) {
            return name.value();
        }
        if (wanted == null && name.keepsItsType()) {
            return selected(node, false);
        }
        PathType type = wanted == null ? PathType.TEXT : wanted;
        boolean isText = type.type() == DataType.STRING;
        if (name._path == null && name._json == null) {
            // A key or a result has one value already, in its type or as text.
            boolean isFit = name.keepsItsType() ? type != PathType.TIME || name._type == DataType.TIMESTAMP : isText;
            return isFit ? name.value() : read(Sql.call(Functions.JSON, name.value()), type);
        }
        if (isStoredTime(name)
                && (type == PathType.TIME
                        ? name.unitNanos() == PathBinding.NANOS_PER_MILLI
                        : type.isNumber() == (name._type != DataType.STRING) && type != PathType.BOOLEAN)) {
            return name.value();
        }
        SqlNode value = read(element(name, type), type);
        return type == PathType.TIME && (name._type == DataType.LONG || name._type == DataType.INT)
                ? Sql.cast(value, SqlTypeName.BIGINT)
                : value;
    }

    /** Whether it is a time column that a broker must see as it is stored, to skip segments and use its indexes. */
    boolean isStoredTime(Name name) {
        return name.isTimeColumn() && !_rewriting.isFolder();
    }

    private SqlNode element(Name name, @Nullable PathType wanted) {
        SqlNode json = jsonOf(name, wanted);
        return _elements == null ? json : _elements.add(name, json);
    }

    private static SqlNode jsonOf(Name name, @Nullable PathType wanted) {
        return name._path != null
                ? name._path.json(wanted)
                : name._json != null ? name._json.get() : Sql.call(Functions.JSON, name.value());
    }

    /** The JSON of an expression, which is an array if a path in it is. Its paths are read as {@code wanted}. */
    SqlNode json(SqlNode node, @Nullable PathType wanted) {
        Name name = nameOf(node);
        if (name != null) {
            return jsonOf(checked(name), wanted);
        }
        Elements elements = new Elements(_rewriting, true);
        SqlNode json = byElement(_groups == null ? elements : null).oneJson(node, wanted);
        boolean isOfValue = Sql.function(json).equalsIgnoreCase(Functions.JSON);
        return elements.isEmpty()
                ? json
                : Sql.call(Functions.JSON, elements.each(isOfValue ? Sql.operand(json, 0) : read(json, PathType.TEXT)));
    }

    /** The JSON of an expression in which an array is one value. */
    SqlNode wholeJson(SqlNode node) {
        return byElement(null).oneJson(node, null);
    }

    /** The JSON of an expression, for one element if it goes by element. */
    SqlNode oneJson(SqlNode node, @Nullable PathType wanted) {
        Name name = nameOf(node);
        if (name != null) {
            return name._isFromPath && (name._path != null || name._json != null)
                    ? element(checked(name), wanted)
                    : jsonOf(name, wanted);
        }
        SqlNode json = Sql.isAggregate(node) ? new Aggregates(this).json(node) : new Choices(this).json(node, wanted);
        return json != null ? json : Sql.call(Functions.JSON, value(node, wanted));
    }

    /** An argument that is taken as a whole array. */
    SqlNode array(SqlNode node) {
        Name name = nameOf(node);
        return name == null || name._path == null || name.isMultiValue()
                ? selected(node, false)
                : Sql.call(Functions.ARRAY, jsonOf(checked(name), PathType.TEXT));
    }

    static SqlNode read(SqlNode json, PathType type) {
        return Sql.call(type.function(), json);
    }

    static boolean isRead(SqlNode node) {
        return READS.contains(Sql.function(node)) && Sql.children(node).size() == 1;
    }

    static SqlNode text(SqlNode json, TextForm form) {
        return Sql.call(PathType.TEXT.function(), json, Sql.text(form.name()));
    }
}
