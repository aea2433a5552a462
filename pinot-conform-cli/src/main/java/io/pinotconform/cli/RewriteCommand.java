package io.pinotconform.cli;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.pinotconform.cli.definition.JsonFiles;
import io.pinotconform.cli.definition.StoredDefinition;
import io.pinotconform.cli.definition.TableDefinition;
import io.pinotconform.cli.output.Console;
import io.pinotconform.cli.output.Failure;
import io.pinotconform.cli.promote.Backfill;
import io.pinotconform.cli.rewrite.RewriteCounts;
import io.pinotconform.cli.rewrite.TableRewriter;
import io.pinotconform.cli.table.LocalTable;
import io.pinotconform.cli.table.Table;
import java.io.IOException;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.apache.pinot.spi.config.table.TableType;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "rewrite", description = "Applies the table's schema and config, or new ones, to its stored rows.")
final class RewriteCommand implements Callable<Integer> {
    @Mixin
    private TableArgument _table;

    @Option(names = "--schema", paramLabel = "FILE", description = "A schema to give the table first.")
    private @Nullable Path _schemaFile;

    @Option(names = "--table", paramLabel = "FILE", description = "A table config to give the table first.")
    private @Nullable Path _tableFile;

    @Option(names = "--dry-run", description = "Say what would change. Change nothing.")
    private boolean _dryRun;

    private final Console _console;

    RewriteCommand(Console console) {
        _console = console;
    }

    @Override
    public Integer call() throws IOException {
        Table table = _table.table();
        try (TableRewriter rewriter = TableRewriter.open(table, _console)) {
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
        StoredDefinition current = table.stored();
        ObjectNode schema = _schemaFile == null ? current.schema() : JsonFiles.read(_schemaFile);
        String schemaOrigin = _schemaFile == null ? "the table's schema" : _schemaFile.toString();
        // This names the file if it is no schema.
        TableDefinition.of(schemaOrigin, schema, "", current.tables().get(0)).schema();
        if (_tableFile == null) {
            return new StoredDefinition(schema, current.tables());
        }
        List<TableDefinition> given = TableDefinition.readHalves(schemaOrigin, schema, _tableFile);
        Map<TableType, ObjectNode> replaced = byType(given);
        if (table instanceof LocalTable) {
            return StoredDefinition.of(given.subList(0, 1));
        }
        Map<TableType, ObjectNode> halves = byType(current.halves());
        if (!halves.keySet().containsAll(replaced.keySet())) {
            throw new Failure(_tableFile + " has the table types " + replaced.keySet() + ", but " + table + " has only "
                    + halves.keySet() + ". Give the config of a half that exists.");
        }
        if (replaced.size() < halves.size()) {
            _console.note("warning: " + _tableFile + " has one half of a hybrid table. The other half keeps its config,"
                    + " and so drops only what it drops today.");
        }
        halves.putAll(replaced);
        return new StoredDefinition(schema, List.copyOf(halves.values()));
    }

    private static Map<TableType, ObjectNode> byType(List<TableDefinition> halves) {
        Map<TableType, ObjectNode> configs = new EnumMap<>(TableType.class);
        halves.forEach(half -> configs.put(half.tableConfig().getTableType(), half.tableJson()));
        return configs;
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
