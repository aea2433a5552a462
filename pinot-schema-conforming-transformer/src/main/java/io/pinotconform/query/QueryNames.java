package io.pinotconform.query;

import static io.pinotconform.query.Trees.operands;

import io.pinotconform.engine.internal.path.Reading;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.apache.pinot.common.request.Expression;
import org.apache.pinot.common.utils.request.RequestUtils;
import org.apache.pinot.spi.data.FieldSpec;
import org.jspecify.annotations.Nullable;

/** The names in one query, each resolved once. */
final class QueryNames {
    private final PathTable _table;
    private final Predicate<String> _isStored;
    private final Map<String, PathTable.Name> _names = new LinkedHashMap<>();
    private final Map<String, PathSources> _sources = new LinkedHashMap<>();

    QueryNames(PathTable table, Predicate<String> isStored) {
        _table = table;
        _isStored = isStored;
    }

    /** The paths that were met so far. */
    List<String> paths() {
        return List.copyOf(_sources.keySet());
    }

    private PathTable.Name nameOf(Expression expression) {
        return expression.isSetIdentifier()
                ? _names.computeIfAbsent(Trees.identifier(expression), name -> _table.resolve(name, _isStored))
                : PathTable.Name.PINOTS;
    }

    /** Null unless the expression is the name of a path. */
    @Nullable
    PathSources pathOf(Expression expression) {
        String path = nameOf(expression)._path;
        return path == null ? null : _sources.computeIfAbsent(path, _table::sourcesOf);
    }

    boolean hasPath(Expression expression) {
        return has(expression, name -> name._path != null);
    }

    /** Whether it has a name that Pinot would not know. */
    boolean needsRewriting(Expression expression) {
        return has(expression, name -> name._path != null || name._column != null);
    }

    private boolean has(Expression expression, Predicate<PathTable.Name> test) {
        Expression value = Trees.unnamed(expression);
        return test.test(nameOf(value)) || operands(value).stream().anyMatch(operand -> has(operand, test));
    }

    /** A copy in which each renamed column has its own name. */
    Expression withColumns(Expression expression) {
        String column = nameOf(expression)._column;
        if (column != null) {
            return RequestUtils.getIdentifierExpression(column);
        }
        return expression.isSetFunctionCall()
                ? Trees.withOperands(
                        expression,
                        operands(expression).stream().map(this::withColumns).collect(Collectors.toList()))
                : expression.deepCopy();
    }

    /** Null unless the expression is the name of a column. */
    @Nullable
    Reading typeOfColumn(Expression expression) {
        FieldSpec column = specOf(expression);
        return column == null ? null : ArgumentTypes.ofCast(column.getDataType().name());
    }

    boolean isSingleValueColumn(Expression expression) {
        FieldSpec column = specOf(expression);
        return column != null && column.isSingleValueField();
    }

    private @Nullable FieldSpec specOf(Expression expression) {
        return expression.isSetIdentifier() && pathOf(expression) == null
                ? _table.specOf(Trees.identifier(withColumns(expression)))
                : null;
    }
}
