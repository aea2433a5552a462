package io.pinotconform.cli.evolve;

import io.pinotconform.cli.check.Finding;
import io.pinotconform.cli.check.TableCheck;
import io.pinotconform.cli.definition.TableDefinition;
import io.pinotconform.cli.failure.Failure;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;

/** Whether a folder may take another definition. */
public final class SafeChange {
    private SafeChange() {}

    /**
     * Fails on each problem that the change brings, and returns its warnings. What the table has today does not count.
     *
     * @param leftoverColumns those that were removed earlier, and that some segment still holds
     */
    public static List<Finding> require(
            String table, TableDefinition current, TableDefinition next, Set<String> leftoverColumns) {
        List<Finding> findings = new ArrayList<>(TableCheck.of(List.of(next), List.of(current)));
        findings.removeAll(TableCheck.of(List.of(current), List.of()));
        if (!next.name().equals(current.name())
                || !Objects.equals(
                        next.schema().getSchemaName(), current.schema().getSchemaName())) {
            findings.add(Finding.problem("The table or its schema has another name. A folder holds one table, and this"
                    + " one is " + current.name() + "."));
        }
        next.schema().getPhysicalColumnNames().stream()
                .filter(leftoverColumns::contains)
                .forEach(column -> findings.add(Finding.problem("Column '" + column + "' is new, but older rows still"
                        + " hold a removed column of that name. Run 'pinot-conform rewrite' first.")));
        List<String> problems = findings.stream()
                .filter(Finding::isProblem)
                .map(Finding::message)
                .toList();
        if (!problems.isEmpty()) {
            throw new Failure(table + " cannot take this schema and table config:\n  - "
                    + String.join("\n  - ", problems) + "\nThe table is as it was.");
        }
        return findings;
    }
}
