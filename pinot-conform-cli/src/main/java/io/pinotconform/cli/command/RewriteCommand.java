package io.pinotconform.cli.command;

import io.pinotconform.cli.command.option.GivenFiles;
import io.pinotconform.cli.command.option.TableArgument;
import io.pinotconform.cli.definition.StoredDefinition;
import io.pinotconform.cli.definition.TableDefinition;
import io.pinotconform.cli.evolve.Backfill;
import io.pinotconform.cli.output.Console;
import io.pinotconform.cli.store.RewriteCounts;
import io.pinotconform.cli.store.Table;
import io.pinotconform.cli.store.TableRewriter;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "rewrite", description = "Applies the table's schema and config, or new ones, to its stored rows.")
public final class RewriteCommand implements Callable<Integer> {
    @Mixin
    private TableArgument _table;

    @Option(names = "--schema", paramLabel = "FILE", description = "A schema to give the table first.")
    private @Nullable Path _schemaFile;

    @Option(names = "--table", paramLabel = "FILE", description = "A table config to give the table first.")
    private @Nullable Path _tableFile;

    @Option(names = "--dry-run", description = "Say what would change. Change nothing.")
    private boolean _dryRun;

    private final Console _console;

    public RewriteCommand(Console console) {
        _console = console;
    }

    @Override
    public Integer call() throws IOException {
        Table table = _table.table();
        try (TableRewriter rewriter = table.rewriter(_console)) {
            StoredDefinition next = withGivenFiles(table);
            Backfill backfill = new Backfill(table, rewriter, _console);
            if (_dryRun) {
                _console.note("Dry run: " + summary(backfill.survey(next), "would rewrite") + " Nothing was changed.");
            } else {
                _console.note("Done: " + summary(backfill.run(next), "rewrote"));
            }
        }
        return ExitCode.OK;
    }

    private StoredDefinition withGivenFiles(Table table) throws IOException {
        List<TableDefinition> halves = new GivenFiles(_schemaFile, _tableFile).over(table.stored(), table, _console);
        // These name the file that is no schema or no table config.
        halves.get(0).schema();
        halves.forEach(TableDefinition::tableConfig);
        return StoredDefinition.of(halves);
    }

    private static String summary(RewriteCounts counts, String verb) {
        if (counts.equals(RewriteCounts.NONE)) {
            return "every segment is up to date.";
        }
        return verb + " " + Console.count(counts.segments(), "segment") + ", with "
                + Console.count(counts.rows(), "changed row") + ", "
                + Console.count(counts.replayed(), "replayed reject") + " and "
                + Console.count(counts.scrubbedRejects(), "scrubbed reject") + ".";
    }
}
