package io.pinotconform.query;

import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlUtil;
import org.apache.pinot.spi.data.FieldSpec.DataType;
import org.jspecify.annotations.Nullable;

/** What can be told of an expression's type before it is rewritten. */
final class Types {
    private static final Set<DataType> WHOLE = Set.of(DataType.INT, DataType.LONG);

    private final ValueRewriter _values;

    Types(ValueRewriter values) {
        _values = values;
    }

    /** Null if it is not known, or varies from row to row. A TIMESTAMP is any time. */
    @Nullable
    DataType of(SqlNode node) {
        Name name = _values.nameOf(node);
        if (name != null) {
            return name._type;
        }
        if (!(node instanceof SqlCall)) {
            Constant constant = Constant.of(node, this);
            return constant == null ? null : constant.type();
        }
        if (ConditionRewriter.isCondition(node)) {
            return DataType.BOOLEAN;
        }
        List<SqlNode> results = Choices.resultsOf(node);
        if (!results.isEmpty()) {
            // A column's type says less than a value's, because the path may hold others.
            return results.stream()
                    .sorted(Comparator.comparing(this::isFromPath))
                    .map(this::of)
                    .filter(Objects::nonNull)
                    .findFirst()
                    .orElse(null);
        }
        SqlNode call = Aggregates.unwrapped(node);
        if (Aggregates.isExtreme(call)) {
            return _values.beforeGrouping().types().of(Sql.operand(call, 0));
        }
        if (node.getKind() == SqlKind.PLUS || node.getKind() == SqlKind.MINUS) {
            boolean isLeftTime = isTime(Sql.operand(node, 0));
            if (isLeftTime != isTime(Sql.operand(node, 1))
                    && (isLeftTime ? !hasNoOrder(Sql.operand(node, 1)) : node.getKind() == SqlKind.PLUS)) {
                return DataType.TIMESTAMP;
            }
        }
        return Signatures.result(call);
    }

    /** Whether a column of the type takes a value of any kind. */
    static boolean isText(DataType type) {
        return type == DataType.STRING || type == DataType.JSON;
    }

    boolean isTime(SqlNode node) {
        return of(node) == DataType.TIMESTAMP;
    }

    /** Whether its value is one that a path holds, and so is compared as the other side asks. */
    boolean isFromPath(SqlNode node) {
        Name name = _values.nameOf(node);
        if (name != null) {
            return name._isFromPath;
        }
        SqlNode call = Aggregates.unwrapped(node);
        if (Aggregates.isExtreme(call) && node.getKind() != SqlKind.OVER) {
            return _values.beforeGrouping().types().isFromPath(Sql.operand(call, 0));
        }
        return Choices.resultsOf(node).stream().anyMatch(this::isFromPath);
    }

    /** Whether its values have no one type by which Pinot could sort them. */
    boolean hasNoOrder(SqlNode node) {
        DataType type = isFromPath(node) ? of(node) : DataType.UNKNOWN;
        return type == null || (isText(type) && _values.nameOf(node) == null);
    }

    boolean readsPaths(SqlNode node) {
        return has(node, name -> name._isFromPath);
    }

    boolean has(SqlNode node, Predicate<Name> test) {
        Name name = _values.nameOf(node);
        if (name != null) {
            return test.test(name);
        }
        Types inside = Sql.isAggregate(node) ? _values.beforeGrouping().types() : this;
        return Sql.children(node).stream().anyMatch(child -> inside.has(child, test));
    }

    /**
     * The type that a selected expression would have if Pinot read columns alone, where ours is wider so that it can
     * hold any value. UNKNOWN if only the values can tell, and null if the result needs no change.
     */
    @Nullable
    DataType toRestore(SqlNode node) {
        if (_values.nameOf(node) != null || !readsPaths(node)) {
            return null;
        }
        boolean isExtreme =
                Aggregates.isExtreme(Aggregates.unwrapped(node)) && isFromPath(node) && node.getKind() != SqlKind.OVER;
        if (isExtreme && !_values.rewriting().isMultiStage()) {
            return !_values.rewriting().isFolder()
                            && (of(node) == DataType.LONG
                                    || isText(Objects.requireNonNullElse(of(node), DataType.STRING)))
                    ? DataType.UNKNOWN
                    : null;
        }
        DataType whole = wholeType(node);
        return whole != null || !isExtreme ? whole : of(node) == null ? DataType.UNKNOWN : null;
    }

    private @Nullable DataType wholeType(SqlNode node) {
        if (_values.nameOf(node) != null || !(node instanceof SqlCall)) {
            DataType type = of(node);
            return type != null && WHOLE.contains(type) ? type : null;
        }
        SqlNode call = Aggregates.unwrapped(node);
        String function = Sql.function(call);
        boolean keepsType = _values.rewriting().isMultiStage()
                && (Signatures.ARITHMETIC.contains(function)
                        || Set.of("mod", "abs", "sum", "min", "max").contains(function));
        Types inside = Sql.isAggregate(node) ? _values.beforeGrouping().types() : this;
        List<@Nullable DataType> types = (keepsType ? Sql.children(call) : Choices.resultsOf(node))
                .stream()
                        .filter(operand -> !SqlUtil.isNull(operand))
                        .map(inside::wholeType)
                        .collect(Collectors.toList());
        return types.isEmpty() || types.contains(null)
                ? null
                : types.contains(DataType.LONG) || function.equals("sum") ? DataType.LONG : DataType.INT;
    }
}
