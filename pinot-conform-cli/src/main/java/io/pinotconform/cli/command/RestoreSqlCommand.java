package io.pinotconform.cli.command;

import io.pinotconform.cli.command.option.OptionalTableArgument;
import io.pinotconform.cli.command.option.TableOptions;
import io.pinotconform.cli.command.option.WrongCall;
import io.pinotconform.cli.definition.TableDefinition;
import io.pinotconform.cli.failure.Failure;
import io.pinotconform.cli.output.Console;
import io.pinotconform.cli.store.Table;
import io.pinotconform.engine.RestoreSql;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ArgGroup;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;

@Command(name = "restore-sql", description = "Prints the SELECT expression that gives the original records in SQL.")
public final class RestoreSqlCommand implements Callable<Integer> {
    @Mixin
    private OptionalTableArgument _table;

    @ArgGroup(exclusive = false)
    private @Nullable TableOptions _files;

    private final Console _console;

    public RestoreSqlCommand(Console console) {
        _console = console;
    }

    @Override
    public Integer call() throws IOException {
        List<String> expressions = tableConfigs().stream()
                .map(half -> RestoreSql.expression(half.plan(), half.columnsWithoutNulls()))
                .distinct()
                .toList();
        if (expressions.size() > 1) {
            throw new Failure("The halves of this hybrid table store records differently, so no one expression restores"
                    + " both. Run 'pinot-conform check' on it, or give one half with --schema and --table.");
        }
        _console.println(expressions.get(0));
        return ExitCode.OK;
    }

    private List<TableDefinition> tableConfigs() throws IOException {
        Table table = _table.table();
        if (table != null && _files == null) {
            return table.stored().tableConfigs();
        }
        if (table == null && _files != null) {
            return List.of(_files.read());
        }
        throw new WrongCall("Give either TABLE, or --schema and --table.");
    }
}
