package io.pinotconform.engine.internal.restore;

import io.pinotconform.config.internal.Layout;
import io.pinotconform.config.internal.TableConfigs;
import io.pinotconform.engine.internal.column.Column;
import io.pinotconform.engine.internal.plan.Plan;
import io.pinotconform.engine.internal.restore.RecordRestorer.Form;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.apache.pinot.spi.data.FieldSpec;
import org.apache.pinot.spi.data.FieldSpec.DataType;

/**
 * Writes the SQL expression that rebuilds a table's records. Its shape follows from Pinot's single-stage engine, which
 * has no variable arguments, passes a null column as its default value, and makes a call null if any argument is.
 * {@code COALESCE} reads the null flags even when a query has null handling off.
 */
public final class RestoreExpression {
    private static final String NO_PAIR = "''";

    private RestoreExpression() {}

    /** In the columns {@code withoutNulls}, which store no null flag, the default value counts as absent. */
    public static String of(Plan plan, Collection<FieldSpec> withoutNulls) {
        Layout layout = plan.layout();
        String record = restore(plan, withoutNulls, column -> true, DataType.JSON.name());
        FieldSpec rejects = layout.rejectedRecord();
        return rejects == null
                ? record
                : "CASE WHEN" + ownPair(rejects, withoutNulls, DataType.JSON.name()) + " = " + NO_PAIR + "\nTHEN "
                        + record + "\nEND";
    }

    /** The part of the record that the extras and these columns hold, as queries see it. */
    public static String withColumns(Plan plan, Collection<String> columns) {
        Layout layout = plan.layout();
        return restore(
                plan,
                TableConfigs.columnsWithoutNulls(layout.tableConfig(), layout.schema()),
                columns::contains,
                Pairs.RESHAPED);
    }

    private static String restore(
            Plan plan, Collection<FieldSpec> withoutNulls, Predicate<String> isWanted, String extrasType) {
        List<String> extras = new ArrayList<>();
        new RecordRestorer(plan).extras().forEach(spec -> extras.add(ownPair(spec, withoutNulls, extrasType)));
        return "conformRestore(" + concat(extras) + "," + columnPairs(plan, withoutNulls, isWanted) + ")";
    }

    private static String columnPairs(Plan plan, Collection<FieldSpec> withoutNulls, Predicate<String> isWanted) {
        Layout layout = plan.layout();
        List<String> columns = new ArrayList<>();
        for (Map.Entry<Column, Spelling> entry : new RecordRestorer(plan).paths()) {
            Column column = entry.getKey();
            if (!isWanted.test(column.name())) {
                continue;
            }
            FieldSpec spec = layout.schema().getFieldSpecFor(column.name());
            String path = entry.getValue().escaped();
            String absent =
                    withoutNulls.contains(spec) ? pairForNull(spec, path, Form.of(column), column.valueType()) : "";
            String pair = pair(spec, path, Pairs.typeOf(column), absent);
            columns.add(unlessStandIn(pair, column, layout));
        }
        return concat(columns);
    }

    private static String unlessStandIn(String pair, Column column, Layout layout) {
        FieldSpec flag = layout.standInTimeFlag();
        if (flag == null || column.timeRange() == null) {
            return pair;
        }
        return "\n  CASE WHEN" + pair(flag, "", DataType.BOOLEAN.name(), "") + " = '" + Pairs.pair("", "true")
                + "' THEN " + NO_PAIR + " ELSE" + pair + " END";
    }

    private static String ownPair(FieldSpec spec, Collection<FieldSpec> withoutNulls, String type) {
        String name = Pairs.escape(spec.getName());
        String absent = withoutNulls.contains(spec) ? pairForNull(spec, name, Form.JSON, DataType.JSON) : "";
        return pair(spec, name, type, absent);
    }

    /** The pair of the column's default value. */
    private static String pairForNull(FieldSpec spec, String path, Form form, DataType type) {
        return Pairs.pair(path, RecordRestorer.jsonOf(TableConfigs.valueForNull(spec), form, type));
    }

    private static String pair(FieldSpec spec, String path, String type, String absent) {
        String call = "conformPair('" + path + "', '" + type + "', \""
                + spec.getName().replace("\"", "\"\"") + "\")";
        if (absent.isEmpty()) {
            return "\n  COALESCE(" + call + ", " + NO_PAIR + ")";
        }
        return "\n  CASE WHEN " + call + " <> '" + absent.replace("'", "''") + "' THEN " + call + " ELSE " + NO_PAIR
                + " END";
    }

    /** A balanced tree, because a chain as deep as a wide table would overflow the parser's stack. */
    private static String concat(List<String> pairs) {
        if (pairs.size() <= 1) {
            return pairs.isEmpty() ? " " + NO_PAIR : pairs.get(0);
        }
        int half = (pairs.size() + 1) / 2;
        return "conformConcat(" + concat(pairs.subList(0, half)) + "," + concat(pairs.subList(half, pairs.size()))
                + ")";
    }
}
