package io.pinotconform.query;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.calcite.sql.JoinConditionType;
import org.apache.calcite.sql.JoinType;
import org.apache.calcite.sql.SqlJoin;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.jspecify.annotations.Nullable;

/** Spells out the USING and NATURAL joins of one FROM clause, which Pinot would make on the stored columns. */
final class JoinKeys {
    private final Rewriting _rewriting;
    private final Scope _scope;
    /** What each key means without a table's name. */
    private final Map<String, SqlNode> _joined = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

    JoinKeys(Rewriting rewriting, Scope scope) {
        _rewriting = rewriting;
        _scope = scope;
    }

    /** The same join with ON, unless it has no path among its keys, or keys that are Pinot's to judge. */
    SqlJoin withOn(SqlJoin join, List<Relation> left, List<Relation> right) {
        List<String> keys = keysOf(join, left, right);
        Map<String, List<SqlNode>> pairs = new TreeMap<>();
        for (String key : keys) {
            SqlNode first = sideOf(key, left);
            SqlNode second = sideOf(key, right);
            if (first == null || second == null) {
                return join;
            }
            pairs.put(key, List.of(first, second));
        }
        ValueRewriter values = new ValueRewriter(_rewriting, _scope);
        if (keys.stream().noneMatch(_joined::containsKey)
                && pairs.values().stream().flatMap(List::stream).noneMatch(values.types()::isFromPath)) {
            return join;
        }
        List<SqlNode> conditions = new ArrayList<>();
        pairs.forEach((key, sides) -> {
            conditions.add(Sql.call(SqlStdOperatorTable.EQUALS, sides.get(0), sides.get(1)));
            SqlNode joined = join.getJoinType() == JoinType.FULL
                    ? Sql.call("COALESCE", sides)
                    : sides.get(join.getJoinType() == JoinType.RIGHT ? 1 : 0);
            _joined.put(key, joined);
            _scope.addJoined(key, () -> nameOf(key, joined, values));
        });
        return new SqlJoin(
                Sql.POS,
                join.getLeft(),
                SqlLiteral.createBoolean(false, Sql.POS),
                join.getJoinTypeNode(),
                join.getRight(),
                JoinConditionType.ON.symbol(Sql.POS),
                Sql.join(true, conditions));
    }

    /** A FULL join's key keeps a type if both sides have one. */
    private static Name nameOf(String key, SqlNode joined, ValueRewriter values) {
        Name side = values.nameOf(joined);
        if (side != null) {
            return side;
        }
        List<Name> sides = Sql.children(joined).stream().map(values::describe).collect(Collectors.toList());
        boolean isTyped = sides.stream().allMatch(one -> one.keepsItsType() || !one._isFromPath);
        Name name = new Name(
                values.identityOf(joined),
                isTyped ? Sql.map(joined, one -> values.selected(one, false)) : values.selected(joined, false));
        name._label = key;
        name._isFromPath = true;
        name._type = isTyped ? sides.get(0)._type : null;
        name._json = () -> values.wholeJson(joined);
        return name;
    }

    private static List<String> keysOf(SqlJoin join, List<Relation> left, List<Relation> right) {
        if (join.getConditionType() == JoinConditionType.USING) {
            return Sql.children(join.getCondition()).stream()
                    .map(SqlNode::toString)
                    .collect(Collectors.toList());
        }
        if (!join.isNatural() || Stream.concat(left.stream(), right.stream()).anyMatch(one -> one.columns() == null)) {
            return List.of();
        }
        return columnsOf(left)
                .filter(column -> columnsOf(right).anyMatch(column::equalsIgnoreCase))
                .collect(Collectors.toList());
    }

    private static Stream<String> columnsOf(List<Relation> side) {
        return side.stream().flatMap(relation -> Objects.requireNonNull(relation.columns()).stream());
    }

    /** Null unless just one relation of the side can have the key. */
    private @Nullable SqlNode sideOf(String key, List<Relation> side) {
        if (side.size() > 1 && _joined.containsKey(key)) {
            return _joined.get(key);
        }
        List<Relation> owners = side.stream()
                .filter(relation -> side.size() == 1 || relation.find(key) != null)
                .collect(Collectors.toList());
        return owners.size() == 1 ? Sql.name(owners.get(0).alias(), key) : null;
    }
}
