package io.pinotconform.cli.sql;

import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.Set;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlExplain;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.util.SqlBasicVisitor;
import org.jspecify.annotations.Nullable;

/** Finds what Pinot's parser takes and its single-stage engine does not. The engine would ignore some of it. */
final class EngineLimits extends SqlBasicVisitor<@Nullable Void> {
    private static final String SUBQUERY = "subquery";
    private static final String ALIAS = "table alias";

    private final Set<String> _found = new LinkedHashSet<>();
    private int _selects;
    private int _selectsInFrom;
    private boolean _fillsGaps;

    private EngineLimits() {}

    /** The name of the first thing in the statement that the engine lacks, or null. */
    static @Nullable String lackedBy(SqlNode statement) {
        SqlNode query = statement instanceof SqlExplain explain ? explain.getExplicandum() : statement;
        if (!query.isA(SqlKind.QUERY)) {
            return "statement other than SELECT";
        }
        EngineLimits limits = new EngineLimits();
        query.accept(limits);
        // GAPFILL is the one use that the engine has for a subquery.
        if (limits._selects > 1 + (limits._fillsGaps ? limits._selectsInFrom : 0)) {
            limits._found.add(SUBQUERY);
        }
        return limits._found.stream().min(Comparator.comparing(ALIAS::equals)).orElse(null);
    }

    @Override
    public @Nullable Void visit(SqlCall call) {
        switch (call.getKind()) {
            case SELECT -> visitSelect((SqlSelect) call);
            case JOIN -> _found.add("join");
            case OVER -> _found.add("window function");
            case WITH -> _found.add("WITH clause");
            case UNION, INTERSECT, EXCEPT, VALUES, UNNEST, LATERAL, ROLLUP, CUBE, GROUPING_SETS, TABLESAMPLE, PIVOT ->
                _found.add(call.getKind().name().replace('_', ' '));
            default -> _fillsGaps |= call.getOperator().getName().equalsIgnoreCase("gapfill");
        }
        return super.visit(call);
    }

    private void visitSelect(SqlSelect select) {
        _selects++;
        if (select.getQualify() != null) {
            _found.add("QUALIFY clause");
        }
        SqlNode from = select.getFrom();
        if (from instanceof SqlCall alias && alias.getKind() == SqlKind.AS) {
            from = alias.operand(0);
            if (from.getKind() == SqlKind.IDENTIFIER) {
                _found.add(ALIAS);
            }
        }
        if (from != null && from.isA(SqlKind.QUERY)) {
            _selectsInFrom++;
        }
    }
}
