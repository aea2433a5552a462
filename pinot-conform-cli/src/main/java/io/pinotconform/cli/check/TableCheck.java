package io.pinotconform.cli.check;

import io.pinotconform.cli.definition.PinotValidation;
import io.pinotconform.cli.definition.TableDefinition;
import io.pinotconform.cli.failure.Failure;
import io.pinotconform.config.ConfigException;
import io.pinotconform.config.internal.Layout;
import io.pinotconform.engine.ConformPlan;
import io.pinotconform.engine.internal.inspect.SetUpChecks;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.apache.pinot.spi.config.table.TableConfig;
import org.apache.pinot.spi.data.Schema;
import org.jspecify.annotations.Nullable;

/** All checks of a table. Each method gives the problems first, changes no argument, and follows no URI. */
public final class TableCheck {
    private TableCheck() {}

    public static List<Finding> of(TableConfig table, Schema schema) {
        List<Finding> findings = new ArrayList<>();
        PinotValidation.onController(table, schema).forEach(problem -> findings.add(Finding.problem(problem)));
        boolean pinotAccepts = findings.isEmpty();
        Layout layout = attempt(
                () -> {
                    ConformPlan plan = ConformPlan.of(table, schema);
                    plan.requireSafeToIngest();
                    return plan.roles();
                },
                problem -> findings.add(Finding.problem(problem)));
        Wiring.checkDecoders(table, findings);
        if (layout != null) {
            Wiring.checkEnricher(layout, findings);
            SetUpChecks.problems(layout).forEach(problem -> findings.add(Finding.problem(problem)));
            if (new StoredTable(layout).isRebuilt()) {
                Wiring.checkRebuilt(new StoredTable(layout), findings);
            }
            // Pinot's own accessors throw on a config that it refuses.
            new Warnings(layout, findings).run(pinotAccepts);
        }
        return sorted(findings);
    }

    /** The same, and what the change from the previous table does to the rows that it stored. */
    public static List<Finding> of(TableConfig table, Schema schema, TableConfig previousTable, Schema previousSchema) {
        List<Finding> findings = new ArrayList<>(of(table, schema));
        StoredTable before = attempt(
                () -> StoredTable.of(previousTable, previousSchema),
                problem -> findings.add(Finding.problem(
                        "The previous table cannot be compared. Give both files as they were in use: " + problem)));
        StoredTable after = usable(table, schema);
        if (before != null && after != null) {
            new Changes(before, after, findings)
                    .run(PinotValidation.onController(table, schema).isEmpty());
        }
        return sorted(findings);
    }

    /** For one table, or the offline and then the realtime half of a hybrid one. {@code previous} may be empty. */
    public static List<Finding> of(List<TableDefinition> halves, List<TableDefinition> previous) {
        List<Finding> findings = new ArrayList<>();
        for (TableDefinition half : halves) {
            Schema schema = half.schema();
            TableConfig table = half.tableConfigAsWritten();
            TableDefinition before = previous.stream()
                    .filter(each -> previous.size() == 1 || each.tableConfig().getTableType() == table.getTableType())
                    .findFirst()
                    .orElse(null);
            List<Finding> found = before == null
                    ? of(table, schema)
                    : of(table, schema, before.tableConfigAsWritten(), before.schema());
            String prefix = halves.size() == 1 ? "" : table.getTableType() + ": ";
            found.forEach(each -> findings.add(new Finding(each.isProblem(), prefix + each.message())));
        }
        if (halves.size() == 2) {
            checkHybrid(
                    halves.get(0).tableConfig(),
                    halves.get(1).tableConfig(),
                    halves.get(0).schema(),
                    findings);
        }
        return sorted(findings);
    }

    /** The same, less the faults of set-up that the previous table has too. They must not hold up a scrub. */
    public static List<Finding> ofChange(List<TableDefinition> halves, List<TableDefinition> previous) {
        List<Finding> known = new ArrayList<>();
        for (TableDefinition half : previous) {
            StoredTable table = usable(half.tableConfig(), half.schema());
            if (table != null) {
                SetUpChecks.ofHybridHalf(table.layout()).map(Finding::problem).ifPresent(known::add);
                Wiring.checkRebuilt(table, known);
            }
        }
        return of(halves, previous).stream()
                .filter(found -> known.stream().map(Finding::message).noneMatch(found.message()::endsWith))
                .toList();
    }

    private static void checkHybrid(TableConfig offline, TableConfig realtime, Schema schema, List<Finding> findings) {
        PinotValidation.ofHybrid(offline, realtime).forEach(problem -> findings.add(Finding.problem(problem)));
        StoredTable first = usable(offline, schema);
        StoredTable second = usable(realtime, schema);
        if (first == null || second == null) {
            return;
        }
        if (!SetUpChecks.movesRowsOffline(second.layout())) {
            // Otherwise the realtime half has this problem already.
            SetUpChecks.ofHybridHalf(second.layout()).map(Finding::problem).ifPresent(findings::add);
        } else if (!first.isRebuilt()) {
            Wiring.checkRebuilt(first, findings);
        }
        for (String column : schema.getColumnNames()) {
            if (!first.role(column).equals(second.role(column))) {
                findings.add(Finding.problem("Column '" + column + "' is " + first.role(column)
                        + " in the offline half, but " + second.role(column)
                        + " in the realtime half. Make them agree, so that one query restores both."));
            } else if (first.role(column).isRestored()
                    && !first.spelling(column).equals(second.spelling(column))) {
                findings.add(Finding.problem("Column '" + column + "' is spelt " + first.spelling(column)
                        + " in the offline half, but " + second.spelling(column)
                        + " in the realtime half. Make their columnKeySpellings agree, so that one query restores"
                        + " both."));
            }
        }
    }

    /** Null for a table whose problems are listed already. */
    private static @Nullable StoredTable usable(TableConfig table, Schema schema) {
        return attempt(() -> new StoredTable(Layout.of(table, schema)), listed -> {});
    }

    private static <T> @Nullable T attempt(Supplier<T> step, Consumer<String> problems) {
        try {
            return step.get();
        } catch (ConfigException e) {
            e.problems().forEach(problems);
        } catch (RuntimeException e) {
            problems.accept("Pinot cannot read a function or an index of this table. Correct it: " + Failure.reason(e));
        }
        return null;
    }

    private static List<Finding> sorted(List<Finding> findings) {
        return findings.stream()
                .distinct()
                .sorted(Comparator.comparing(finding -> !finding.isProblem()))
                .toList();
    }
}
