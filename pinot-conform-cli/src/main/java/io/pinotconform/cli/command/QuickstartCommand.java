package io.pinotconform.cli.command;

import io.pinotconform.cli.definition.TableDefinition;
import io.pinotconform.cli.failure.Failure;
import io.pinotconform.cli.input.Input;
import io.pinotconform.cli.load.Destination;
import io.pinotconform.cli.load.Load;
import io.pinotconform.cli.load.LoadSettings;
import io.pinotconform.cli.load.Mode;
import io.pinotconform.cli.output.Console;
import io.pinotconform.cli.output.ResultFormat;
import io.pinotconform.cli.sql.Queries;
import io.pinotconform.cli.sql.QueryResult;
import io.pinotconform.cli.store.folder.LocalTable;
import io.pinotconform.cli.store.folder.TableFolder;
import io.pinotconform.config.internal.BlockOptions;
import io.pinotconform.engine.internal.inspect.JsonRecords;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import org.apache.commons.io.FileUtils;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;

@Command(
        name = "quickstart",
        description = "Loads an example log, queries it, and checks that every record comes back whole.")
public final class QuickstartCommand implements Callable<Integer> {
    private record Step(String title, String sql) {}

    private static final List<Step> STEPS = List.of(
            new Step(
                    "Paths that the schema names are ordinary columns:",
                    "SELECT service, COUNT(*) AS errors, MAX(durationMs) AS slowest FROM logs"
                            + " WHERE \"http.status\" >= 500 GROUP BY service ORDER BY errors DESC, service"),
            new Step(
                    "Every other path answers to its name too, also through arrays:",
                    "SELECT ts, \"order.total\" FROM logs"
                            + " WHERE \"order.items.sku\" = 'KETTLE' AND \"order.total\" > 100 ORDER BY ts LIMIT 3"),
            new Step(
                    "Messages have a text index:",
                    "SELECT level, message FROM logs WHERE TEXT_MATCH(message, 'timed AND out') ORDER BY ts LIMIT 3"),
            new Step(
                    "A value that does not fit its column leaves it null, and is kept in the extras:",
                    "SELECT \"http.status\", JSON_EXTRACT_SCALAR(indexableExtras, '$.http.status', 'STRING') AS kept"
                            + " FROM logs WHERE JSON_MATCH(indexableExtras, '\"$.http.status\" = ''aborted''')"
                            + " LIMIT 1"));

    private final Console _console;

    public QuickstartCommand(Console console) {
        _console = console;
    }

    @Override
    public Integer call() throws IOException {
        Path scratch = Files.createTempDirectory("pinot-conform-");
        try {
            Path log = unpack("app-log.jsonl", scratch);
            TableDefinition definition =
                    TableDefinition.read(unpack("schema.json", scratch), unpack("table.json", scratch));
            Path folder = scratch.resolve("logs");
            long rows = load(log, definition, folder);
            _console.println("Loaded " + Console.count(rows, "record")
                    + " from examples/app-log.jsonl into a Pinot segment, in a temporary folder.");
            TableFolder table = TableFolder.open(folder);
            try (Queries queries = table.openForQueries()) {
                for (Step step : STEPS) {
                    _console.println("\n" + step.title() + "\n\n" + step.sql().replace(" WHERE ", "\nWHERE ") + "\n");
                    QueryResult result = queries.query(step.sql());
                    ResultFormat.TABLE.write(result.columns(), result.rows(), _console.out());
                    _console.out().flush();
                }
            }
            verify(Files.readAllLines(log), table);
            return ExitCode.OK;
        } finally {
            FileUtils.deleteDirectory(scratch.toFile());
        }
    }

    private long load(Path log, TableDefinition definition, Path folder) throws IOException {
        try (Load load = new Load(LoadSettings.DEFAULTS, false, _console);
                Destination destination =
                        new Destination(new LocalTable(folder), definition, Mode.APPEND, null, _console)) {
            load.run(definition, List.of(Input.of(log)), destination);
            return load.report(folder.toString(), null).total().rowsLoaded();
        }
    }

    /** Fails unless the table restores to exactly these records, in this order. */
    void verify(List<String> originals, TableFolder table) throws IOException {
        List<String> restored = new ArrayList<>();
        table.records().forEach(restored::add);
        if (restored.size() != originals.size()) {
            throw new Failure("Restored " + Console.count(restored.size(), "record") + " of " + originals.size() + ".");
        }
        List<String> dropped = table.definition().droppedPaths();
        BlockOptions config = table.definition().plan().roles().config();
        for (int i = 0; i < originals.size(); i++) {
            if (!JsonRecords.isRestored(config, originals.get(i), restored.get(i))) {
                throw new Failure(
                        "Record " + (i + 1) + " differs from its original. It came back as " + restored.get(i));
            }
        }
        _console.println("\nRestored " + Console.count(restored.size(), "record") + " from the segment: all match their"
                + " originals" + (dropped.isEmpty() ? "" : ", less the dropped paths " + String.join(" and ", dropped))
                + ".");
    }

    private static Path unpack(String name, Path folder) throws IOException {
        try (InputStream in = QuickstartCommand.class.getResourceAsStream("examples/" + name)) {
            Files.copy(Objects.requireNonNull(in, name), folder.resolve(name));
        }
        return folder.resolve(name);
    }
}
