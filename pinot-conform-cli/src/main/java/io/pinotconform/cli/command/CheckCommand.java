package io.pinotconform.cli.command;

import io.pinotconform.cli.check.ArrayColumns;
import io.pinotconform.cli.check.Finding;
import io.pinotconform.cli.check.StoredSecrets;
import io.pinotconform.cli.check.TableCheck;
import io.pinotconform.cli.command.option.GivenFiles;
import io.pinotconform.cli.command.option.OptionalTableArgument;
import io.pinotconform.cli.command.option.WrongCall;
import io.pinotconform.cli.definition.StoredDefinition;
import io.pinotconform.cli.definition.TableDefinition;
import io.pinotconform.cli.output.Console;
import io.pinotconform.cli.store.Table;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "check", description = "Lists what is wrong with a table, or with a change to it.")
public final class CheckCommand implements Callable<Integer> {
    @Mixin
    private OptionalTableArgument _table;

    @Option(
            names = "--schema",
            paramLabel = "FILE",
            description = "The Pinot schema. With TABLE, the one that is to replace its own.")
    private @Nullable Path _schema;

    @Option(
            names = "--table",
            paramLabel = "FILE",
            description = "The Pinot table config. With TABLE, the one that is to replace its own.")
    private @Nullable Path _config;

    @Option(
            names = "--previous-schema",
            paramLabel = "FILE",
            description = "The schema that stored rows were written with.")
    private @Nullable Path _previousSchema;

    @Option(
            names = "--previous-table",
            paramLabel = "FILE",
            description = "The table config that stored rows were written with.")
    private @Nullable Path _previousTable;

    private final Console _console;

    public CheckCommand(Console console) {
        _console = console;
    }

    @Override
    public Integer call() throws IOException {
        Table table = _table.table();
        List<Finding> findings = table == null ? checkFiles() : check(table);
        for (Finding finding : findings) {
            _console.println(Console.printable(finding.toString()));
        }
        long problems = findings.stream().filter(Finding::isProblem).count();
        _console.println(
                Console.count(problems, "problem") + ", " + Console.count(findings.size() - problems, "warning") + ".");
        return problems == 0 ? ExitCode.OK : ExitCode.SOFTWARE;
    }

    private List<Finding> compare(List<TableDefinition> halves, List<TableDefinition> previous) {
        List<Finding> findings = TableCheck.of(halves, previous);
        if (findings.stream().noneMatch(Finding::isProblem)) {
            ArrayColumns.note(halves.get(0).plan().roles()).ifPresent(_console::note);
        }
        return findings;
    }

    private List<Finding> checkFiles() {
        if (_schema == null || _config == null) {
            throw new WrongCall("Give TABLE, or both --schema and --table.");
        }
        List<TableDefinition> current = TableDefinition.readAll(_schema, _config);
        List<TableDefinition> previous = _previousSchema == null && _previousTable == null
                ? List.of()
                : TableDefinition.readAll(
                        Objects.requireNonNullElse(_previousSchema, _schema),
                        Objects.requireNonNullElse(_previousTable, _config));
        return compare(current, previous);
    }

    private List<Finding> check(Table table) throws IOException {
        if (_previousSchema != null || _previousTable != null) {
            throw new WrongCall("TABLE is the previous definition. Leave out --previous-schema and --previous-table.");
        }
        StoredDefinition stored = table.stored();
        List<Finding> findings = new ArrayList<>(
                _schema == null && _config == null
                        ? compare(stored.tableConfigs(), List.of())
                        : compare(
                                new GivenFiles(_schema, _config).over(stored, table, _console), stored.tableConfigs()));
        findings.addAll(StoredSecrets.in(table));
        findings.sort(Comparator.comparing(finding -> !finding.isProblem()));
        return findings;
    }
}
