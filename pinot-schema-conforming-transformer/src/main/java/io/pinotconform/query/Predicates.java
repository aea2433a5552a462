package io.pinotconform.query;

import com.fasterxml.jackson.databind.node.ArrayNode;
import io.pinotconform.engine.internal.path.Functions;
import io.pinotconform.engine.internal.path.Numbers;
import io.pinotconform.engine.internal.path.PathPredicate;
import io.pinotconform.engine.internal.path.PathType;
import io.pinotconform.engine.internal.path.TextForm;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNumericLiteral;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.commons.collections4.ListUtils;
import org.apache.pinot.spi.data.FieldSpec.DataType;
import org.apache.pinot.spi.utils.JsonUtils;
import org.apache.pinot.sql.parsers.SqlCompilationException;
import org.jspecify.annotations.Nullable;

/** Rewrites one comparison. What its subject is compared with says how a path is read. */
final class Predicates {
    private final ValueRewriter _values;
    private final Types _types;
    private final boolean _isFilter;

    /** {@code isFilter} says that a column's indexes can serve it. */
    Predicates(ValueRewriter values, boolean isFilter) {
        _values = values;
        _types = values.types();
        _isFilter = isFilter;
    }

    /** A condition that holds where the comparison has the given truth. */
    Filter rewrite(Comparison comparison, boolean truth) {
        List<@Nullable Constant> constants = comparison._operands.stream()
                .map(operand -> Constant.of(operand, _types))
                .collect(Collectors.toList());
        if (!constants.contains(null)) {
            return withConstants(
                    comparison, constants.stream().map(Objects::requireNonNull).collect(Collectors.toList()), truth);
        }
        if (comparison.isBinary() && Constant.of(comparison._subject, _types) != null) {
            return rewrite(comparison.mirrored(), truth);
        }
        if (comparison.isPattern()
                && !_values.rewriting().isMultiStage()
                && comparison._operands.stream().anyMatch(_types::readsPaths)) {
            throw new SqlCompilationException("The pattern of " + comparison._operator + " must be a constant.");
        }
        List<SqlNode> all = ListUtils.union(List.of(comparison._subject), comparison._operands);
        Name name = _values.nameOf(comparison._subject);
        boolean isTimeBound = name != null
                && _values.isStoredTime(name)
                && comparison._operands.stream().noneMatch(operand -> _types.has(operand, any -> true));
        if (isTimeBound
                || comparison.isPattern()
                || all.stream().noneMatch(_types::readsPaths)
                || all.stream().allMatch(this::isAggregatedNumber)) {
            return new Filter(pinots(comparison, truth));
        }
        if (Sql.isQuery(comparison._operands.get(0)) && comparison._operator.equals(Comparison.IN)) {
            SqlNode query = comparison._operands.get(0);
            PathType type = typeAmong(all);
            return new Filter(Comparison.toSql(
                    key(comparison._subject, type, _values),
                    Comparison.IN,
                    List.of(_values.subqueries().select(query, (column, inside) -> key(column, type, inside))),
                    truth));
        }
        boolean isBetween = comparison._operator.equals(Comparison.BETWEEN);
        List<Filter> parts = new ArrayList<>();
        for (SqlNode operand : comparison._operands) {
            String operator = isBetween
                    ? parts.isEmpty() ? ">=" : "<="
                    : comparison.isBinary() ? comparison._operator : Comparison.EQUALS;
            parts.add(new Filter(relate(comparison._subject, operator, operand, truth)));
        }
        return Filter.join(isBetween == truth, parts);
    }

    /** Pinot compares the numbers of a group rightly itself. */
    private boolean isAggregatedNumber(SqlNode node) {
        DataType type = _values.groups() == null || _types.isFromPath(node) ? null : _types.of(node);
        return type != null && type.isNumeric();
    }

    private Filter withConstants(Comparison comparison, List<Constant> written, boolean truth) {
        SqlNode subject = comparison._subject;
        Name name = _values.nameOf(subject);
        DataType type = _types.of(subject);
        boolean isText = comparison.isPattern()
                || (type == DataType.STRING
                        && (!_types.isFromPath(subject) || (name != null && _values.isStoredTime(name))));
        List<Constant> constants = written.stream()
                .map(constant ->
                        isText ? constant : constant.besidePath(comparison.isRange(), type, type == DataType.TIMESTAMP))
                .collect(Collectors.toList());
        PathType view = comparison.isNullTest() ? PathType.COUNT : viewFor(subject, constants);
        SqlNode onColumn =
                name == null || name._spec == null || comparison.isNullTest() || (name._path != null && !_isFilter)
                        ? null
                        : new ColumnPredicates(
                                        name,
                                        comparison._operator,
                                        _values.rewriting().isMultiStage())
                                .of(constants, truth);
        if (name != null && onColumn != null && (!name._isFromPath || prunes(name, comparison, truth))) {
            return new Filter(unlessNull(onColumn, name));
        }
        boolean needsUs = _types.readsPaths(subject)
                ? !isAggregatedNumber(subject)
                        || constants.stream().anyMatch(constant -> !(constant._value instanceof Long))
                : comparison._operator.equals(Comparison.LIKE) && _types.has(subject, column -> column._spec != null);
        if (!needsUs) {
            return new Filter(pinots(comparison, truth));
        }
        ArrayNode test = JsonUtils.newArrayNode().add(comparison._operator);
        constants.forEach(constant -> test.add(constant.toJson()));
        SqlNode json = _values.json(subject, view == PathType.COUNT && name == null ? null : view);
        SqlNode onOthers = Sql.equal(
                Sql.call(Functions.TEST, json, Sql.json(test)), truth ? PathPredicate.TRUE : PathPredicate.FALSE);
        BoundPath path = name == null || !_isFilter ? null : name._path;
        if (path == null || !path.hasUsableColumn()) {
            return new Filter(onOthers);
        }
        if (comparison.isNullTest()) {
            // Only under an AND or an OR does Pinot ask a function for its rows, and not scan.
            SqlNode fits = path.fits(view);
            return new Filter(Sql.or(
                    Sql.equal(fits, truth ? PathPredicate.TRUE : PathPredicate.UNKNOWN),
                    Sql.and(Sql.equal(fits, PathPredicate.FALSE), onOthers)));
        }
        // Pinot would merge two ranges on an array into one.
        Filter filter = onColumn == null ? new Filter(onOthers) : new Filter(path.fits(view), onColumn, onOthers);
        return name != null && name.isMultiValue() ? new Filter(filter.toSql()) : filter;
    }

    /** Whether a broker skips segments by this predicate, which it does only if nothing else can make a row match. */
    private boolean prunes(Name name, Comparison comparison, boolean truth) {
        boolean findsPartitions = truth
                && !comparison.isRange()
                && !comparison.isPattern()
                && !_values.rewriting().isFolder()
                && name._table != null
                && name._spec != null
                && name._table.isPartitionColumn(name._spec.getName());
        return _values.isStoredTime(name) || findsPartitions;
    }

    /** Some of Pinot's filters match the default that it stores behind a null. */
    private static SqlNode unlessNull(SqlNode predicate, Name column) {
        boolean hasFlags =
                column._table != null && column._spec != null && column._table.storesNulls(column._spec.getName());
        return hasFlags ? Sql.and(predicate, Sql.isNotNull(column.value())) : predicate;
    }

    private SqlNode pinots(Comparison comparison, boolean truth) {
        PathType type = comparison.isPattern() ? PathType.TEXT : null;
        SqlNode subject = _values.value(comparison._subject, type);
        List<SqlNode> operands = comparison._operands.stream()
                .map(operand -> _values.value(operand, type))
                .collect(Collectors.toList());
        Name name = _values.nameOf(comparison._subject);
        boolean isNegatedArray = !truth && name != null && name.isMultiValue() && !comparison.isNullTest();
        SqlNode predicate = isNegatedArray
                ? Sql.not(Comparison.toSql(subject, comparison._operator, operands, true))
                : Comparison.toSql(subject, comparison._operator, operands, truth);
        if (comparison.isNullTest()) {
            return predicate;
        }
        return name != null && name._spec != null
                ? unlessNull(predicate, name)
                : !truth && comparison.isPattern() ? Sql.and(predicate, Sql.isNotNull(subject)) : predicate;
    }

    private PathType viewFor(SqlNode subject, List<Constant> constants) {
        Set<PathType> views = new HashSet<>();
        for (Constant constant : constants) {
            DataType type = constant.type();
            if (constant._value instanceof Number) {
                views.add(
                        Numbers.isSafe((Number) constant._value) && !hasSeveralPaths(subject)
                                ? PathType.DOUBLE
                                : PathType.DECIMAL);
            } else if (type != null) {
                views.add(Signatures.viewOf(type));
            }
        }
        return views.size() == 1
                ? views.iterator().next()
                : views.equals(Set.of(PathType.DOUBLE, PathType.DECIMAL)) ? PathType.DECIMAL : PathType.TEXT;
    }

    /** A small difference of two large numbers needs all their digits. */
    private boolean hasSeveralPaths(SqlNode node) {
        return Signatures.ARITHMETIC.contains(Sql.function(node))
                && _values.groups() == null
                && (Sql.children(node).stream().filter(_types::readsPaths).count() > 1
                        || Sql.children(node).stream().anyMatch(child -> hasSeveralPaths(child) || isLarge(child)));
    }

    private boolean isLarge(SqlNode node) {
        Constant constant = node instanceof SqlNumericLiteral ? Constant.of(node, _types) : null;
        return constant != null && constant._value instanceof Number && !Numbers.isSafe((Number) constant._value);
    }

    /** As which type both sides are read. Null leaves that to each pair of values. */
    private @Nullable PathType typeAmong(List<SqlNode> sides) {
        if (sides.stream().anyMatch(_types::isTime)) {
            return PathType.TIME;
        }
        return sides.stream().map(_types::of).anyMatch(type -> type != null && type.isNumeric())
                ? PathType.DECIMAL
                : null;
    }

    private SqlNode relate(SqlNode left, String operator, SqlNode right, boolean truth) {
        PathType type = typeAmong(List.of(left, right));
        if (truth && operator.equals(Comparison.EQUALS) && _isFilter && joins(left, right)) {
            return Sql.call(SqlStdOperatorTable.EQUALS, key(left, type, _values), key(right, type, _values));
        }
        UnaryOperator<SqlNode> json = side -> {
            SqlNode own = _values.json(side, type);
            // An epoch number is a time only beside one, and the single-stage engine has some times as numbers.
            return type == PathType.TIME && _types.isTime(side) && !_types.isFromPath(side)
                    ? Sql.call(Functions.JSON, ValueRewriter.read(own, type))
                    : own;
        };
        return Sql.equal(
                Sql.call(Functions.RELATE, json.apply(left), Sql.text(operator), json.apply(right)),
                truth ? PathPredicate.TRUE : PathPredicate.FALSE);
    }

    /** Whether the two sides read different tables. The planner then needs Pinot's own equality to hash them. */
    private boolean joins(SqlNode left, SqlNode right) {
        Set<Object> first = relationsIn(left);
        Set<Object> second = relationsIn(right);
        return !first.isEmpty() && !second.isEmpty() && Collections.disjoint(first, second);
    }

    private Set<Object> relationsIn(SqlNode node) {
        Name name = _values.nameOf(node);
        Set<Object> relations =
                new HashSet<>(name == null || name._relation == null ? Set.of() : Set.of(name._relation));
        if (name == null) {
            Sql.children(node).forEach(child -> relations.addAll(relationsIn(child)));
        }
        return relations;
    }

    /** A value that is the same where two are equal. */
    private static SqlNode key(SqlNode node, @Nullable PathType type, ValueRewriter values) {
        SqlNode json = values.byElement(new Elements(values.rewriting(), false)).oneJson(node, type);
        return type == PathType.TIME
                ? ValueRewriter.read(json, type)
                : ValueRewriter.text(json, type == null ? TextForm.IDENTITY : TextForm.ORDER);
    }
}
