package io.pinotconform.cli;

import io.pinotconform.cli.check.Finding;
import io.pinotconform.cli.check.TableCheck;
import io.pinotconform.cli.definition.TableDefinition;
import io.pinotconform.cli.output.Console;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "check", description = "Lists what is wrong with a table, or with a change to it.")
final class CheckCommand implements Callable<Integer> {
    @Mixin
    private TableOptions _table;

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

    CheckCommand(Console console) {
        _console = console;
    }

    @Override
    public Integer call() throws IOException {
        List<TableDefinition> current = TableDefinition.readHalves(_table.schemaFile(), _table.tableFile());
        List<TableDefinition> previous = _previousSchema == null && _previousTable == null
                ? List.of()
                : TableDefinition.readHalves(
                        Objects.requireNonNullElse(_previousSchema, _table.schemaFile()),
                        Objects.requireNonNullElse(_previousTable, _table.tableFile()));
        List<Finding> findings = TableCheck.of(current, previous);
        for (Finding finding : findings) {
            _console.println(Console.printable(finding.toString()));
        }
        long problems = findings.stream().filter(Finding::isProblem).count();
        _console.println(
                Console.count(problems, "problem") + ", " + Console.count(findings.size() - problems, "warning") + ".");
        return problems == 0 ? ExitCode.OK : ExitCode.SOFTWARE;
    }
}
