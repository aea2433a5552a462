package io.pinotconform.cli.command;

import static io.pinotconform.cli.output.Console.count;

import io.pinotconform.cli.command.option.SampleOptions;
import io.pinotconform.cli.command.option.TableArgument;
import io.pinotconform.cli.definition.PendingPaths;
import io.pinotconform.cli.definition.StoredDefinition;
import io.pinotconform.cli.evolve.Backfill;
import io.pinotconform.cli.evolve.NewColumns;
import io.pinotconform.cli.output.Console;
import io.pinotconform.cli.output.ResultFormat;
import io.pinotconform.cli.store.RewriteCounts;
import io.pinotconform.cli.store.Table;
import io.pinotconform.cli.store.TableRewriter;
import io.pinotconform.cli.suggest.ColumnChoice;
import io.pinotconform.cli.suggest.TableDraft;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "promote", description = "Gives paths columns of their own, and fills them in the stored rows.")
public final class PromoteCommand implements Callable<Integer> {
    @Mixin
    private TableArgument _table;

    @Parameters(
            index = "1..*",
            arity = "0..*",
            paramLabel = "PATH",
            description = "A path, such as http.status. Default: those that drift finds.")
    private List<String> _paths = new ArrayList<>();

    @Mixin
    private SampleOptions _sample;

    @Option(names = "--dry-run", description = "Say what would change, and change nothing.")
    private boolean _dryRun;

    private final Console _console;

    public PromoteCommand(Console console) {
        _console = console;
    }

    @Override
    public Integer call() throws IOException {
        long limit = _sample.limit();
        Integer maxColumns = _sample.maxColumns();
        Table table = _table.table();
        try (TableRewriter rewriter = table.rewriter(_console)) {
            StoredDefinition stored = table.stored();
            StoredDefinition current = PendingPaths.settled(stored);
            NewColumns chooser = new NewColumns(table, current, _console);
            List<ColumnChoice> columns = _paths.isEmpty() ? chooser.drifted(maxColumns) : chooser.named(_paths, limit);
            if (columns.isEmpty() && PendingPaths.of(stored).isEmpty()) {
                _console.note("Nothing to promote. To fill a column that was added in another way, run rewrite.");
                return ExitCode.OK;
            }
            print(columns);
            StoredDefinition next = TableDraft.withColumns(current, columns);
            Backfill backfill = new Backfill(table, rewriter, _console);
            report(columns.size(), _dryRun ? backfill.survey(next) : backfill.run(next));
        }
        return ExitCode.OK;
    }

    private void print(List<ColumnChoice> columns) throws IOException {
        if (!columns.isEmpty()) {
            ResultFormat.TABLE.write(
                    List.of("path", "column", "type", "why"),
                    columns.stream()
                            .map(each -> new Object[] {each.path(), each.name(), each.typeName(), each.reason()})
                            .toList(),
                    _console.out());
            _console.out().flush();
        }
    }

    private void report(int columns, RewriteCounts counts) {
        _console.note((_dryRun ? "Would add " : "Added ") + count(columns, "column")
                + (_dryRun ? ", and rewrite " : ", and rewrote ") + count(counts.rows(), "row") + " in "
                + count(counts.segments(), "segment") + ".");
        if (counts.replayed() > 0) {
            _console.note(
                    (_dryRun ? "Would turn " : "Turned ") + count(counts.replayed(), "stored reject") + " into rows.");
        }
    }
}
