package io.pinotconform.cli.command;

import static org.testng.Assert.assertEquals;
import static org.testng.Assert.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import io.pinotconform.cli.CommandTestBase;
import io.pinotconform.cli.definition.StoredDefinition;
import io.pinotconform.cli.definition.TableDefinition;
import io.pinotconform.cli.evolve.Backfill;
import io.pinotconform.cli.input.InputFinder;
import io.pinotconform.cli.input.ReadSettings;
import io.pinotconform.cli.load.Destination;
import io.pinotconform.cli.load.Load;
import io.pinotconform.cli.load.LoadSettings;
import io.pinotconform.cli.load.Mode;
import io.pinotconform.cli.output.Console;
import io.pinotconform.cli.store.TableRewriter;
import io.pinotconform.cli.store.folder.LocalTable;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.commons.io.FileUtils;
import org.apache.commons.lang3.function.Failable;
import org.testng.annotations.BeforeMethod;
import org.testng.annotations.DataProvider;
import org.testng.annotations.Test;

/** Holds a folder to a model, through random changes and through each state that a kill can leave. */
public class RewritePropertyTest extends CommandTestBase {
    private static final Console QUIET = new Console(Writer.nullWriter(), new PrintWriter(Writer.nullWriter()));

    private FolderModel _model;
    private List<Path> _killed;

    @BeforeMethod
    public void loadFirstRows() throws IOException {
        _model = new FolderModel();
        _killed = new ArrayList<>();
        Path input = file("first", _model.addRecords(new Random(0), 8));
        Path schema = FolderModel.firstSchema(_scratch);
        Path table = FolderModel.firstTable(_scratch);
        run("load", input, "--schema", schema, "--table", table, "--out", _out, "--rows-per-segment", 4)
                .succeeds();
    }

    @DataProvider
    Object[] seeds() {
        return IntStream.range(0, Integer.getInteger("conform.seeds", 3))
                .boxed()
                .toArray();
    }

    @Test(dataProvider = "seeds")
    public void randomChangesLoseNothing(int seed) throws IOException {
        Random random = new Random(seed * 7_919L + 1);
        List<String> fresh = new ArrayList<>(FolderModel.PATHS);
        Collections.shuffle(fresh, random);
        List<String> promoted = new ArrayList<>();
        for (int step = 0; step < 7; step++) {
            boolean dropsColumn = !promoted.isEmpty() && random.nextInt(3) == 0;
            int kind = random.nextInt(6);
            boolean isRewritten = kind < 3;
            switch (kind) {
                case 0, 1 -> {
                    String path = fresh.remove(0);
                    promoted.add(path);
                    if (FolderModel.MIXED.contains(path)) {
                        run("rewrite", _out, "--schema", schemaWith(path)).succeeds();
                    } else {
                        run("promote", _out, path).succeeds();
                    }
                }
                case 2 -> {
                    String path = (dropsColumn ? promoted : fresh).remove(0);
                    run("rewrite", _out, "--schema", schemaWithout(path), "--table", tableDropping(path))
                            .succeeds();
                }
                case 3 -> {
                    Path table = tableDropping(fresh.remove(0));
                    loadWith(_out.resolve("schema.json"), table, newInput(random))
                            .succeeds();
                }
                case 4 -> {
                    String path = fresh.remove(0);
                    loadWith(schemaWith(path), _out.resolve("table.json"), newInput(random))
                            .succeeds();
                    _model.assertCounts(_out, List.of(path));
                    _model.assertRestoresInSql(_out);
                }
                default -> run("load", newInput(random), "--out", _out).succeeds();
            }
            if (isRewritten) {
                _model.scrub();
                _model.assertCounts(_out, kept());
                _model.assertNoCopyOfDroppedValues(_out);
            }
            assertEquals(FolderModel.restored(_out), _model._records, "step " + step + " of kind " + kind);
        }
        _model.scrub();
        assertFinishes(_out);
        _model.assertRestoresInSql(_out);
        run("rewrite", _out).succeeds("every segment is up to date");
        run("load", _scratch.resolve("first"), "--out", _out).succeeds("Loaded 0 rows");
    }

    @Test
    public void aKilledPromotionAnswersRightlyAndGoesOn() throws IOException {
        // The config names a column that only the new schema has, so one without the other is no table.
        Path schema = edited(_out.resolve("schema.json"), json -> FolderModel.addColumn(json, "s9"));
        Path table = edited(
                _out.resolve("table.json"),
                json -> FolderModel.options(json)
                        .withObject("columnNameToJsonKeyPathMap")
                        .put("s9", "a.s2"));
        LocalTable watched = watched();
        try (TableRewriter rewriter = watched.rewriter(QUIET)) {
            new Backfill(watched, rewriter, QUIET).run(StoredDefinition.of(TableDefinition.readAll(schema, table)));
        }
        assertTrue(_killed.size() > 20, _killed.toString());
        for (Path folder : _killed) {
            assertEquals(FolderModel.restored(folder), _model._records, folder.toString());
            _model.assertCounts(folder, List.of("a.s2"));
        }
        for (int i = 0; i < _killed.size(); i += 7) {
            run("promote", _killed.get(i), "a.s2").succeeds();
            assertEquals(FolderModel.restored(_killed.get(i)), _model._records);
            _model.assertCounts(_killed.get(i), List.of("a.s2"));
            run("rewrite", _killed.get(i)).succeeds("every segment is up to date");
        }
    }

    @Test
    public void aKilledScrubAnswersRightlyAndGoesOn() throws IOException {
        FolderModel before = _model.copy();
        Path schema = schemaWith("n1");
        Path table = tableDropping("a.b.s3");
        try (TableRewriter rewriter = watched().rewriter(QUIET)) {
            rewriter.apply(StoredDefinition.of(TableDefinition.readAll(schema, table)));
            rewriter.rewriteRows();
        }
        _model.scrub();
        Set<Integer> progress = new HashSet<>();
        for (Path folder : _killed) {
            List<JsonNode> found = FolderModel.restored(folder);
            int scrubbed = IntStream.of(8, 4, 0)
                    .filter(rows -> found.subList(0, rows).equals(_model._records.subList(0, rows)))
                    .findFirst()
                    .orElseThrow();
            assertEquals(found.subList(scrubbed, found.size()), before._records.subList(scrubbed, 8));
            progress.add(scrubbed);
            run("rewrite", folder, "--schema", schema, "--table", table)
                    .succeeds(scrubbed == 8 ? "up to date" : "rewrote " + (8 - scrubbed) / 4 + " segment");
            assertEquals(FolderModel.restored(folder), _model._records);
            _model.assertNoCopyOfDroppedValues(folder);
        }
        assertEquals(progress, Set.of(0, 4, 8));
    }

    @Test
    public void aKilledLoadLeavesItsRowsWithItsDefinitionOrNeither() throws IOException {
        FolderModel before = _model.copy();
        Path schema = schemaWith("s1");
        Path table = tableDropping("c.s4");
        TableDefinition next = TableDefinition.read(schema, table);
        Path input = newInput(new Random(1));
        InputFinder finder = new InputFinder(new ReadSettings(null, List.of(), null, 0, null, false, null), false);
        finder.add(input.toString());
        try (Load load = new Load(LoadSettings.DEFAULTS, false, QUIET);
                Destination destination = new Destination(watched(), next, Mode.APPEND, null, QUIET)) {
            load.run(next, finder.inputs(), destination);
        }
        Set<Boolean> outcomes = new HashSet<>();
        for (Path folder : _killed) {
            boolean isCommitted = new LocalTable(folder).definition().isSameAs(next);
            outcomes.add(isCommitted);
            assertEquals(FolderModel.restored(folder), (isCommitted ? _model : before)._records);
            run("load", input, "--schema", schema, "--table", table, "--out", folder)
                    .succeeds();
            assertEquals(FolderModel.restored(folder), _model._records);
            assertTrue(next.isSchemaIn(folder.resolve("schema.json")));
            assertTrue(next.isTableConfigIn(folder.resolve("table.json")));
            JsonNode manifest = JSON.readTree(folder.resolve("manifest.json").toFile());
            assertEquals(manifest.get("formatVersion").asInt(), 1);
        }
        assertEquals(outcomes, Set.of(true, false));
    }

    /** A copy of the folder after a step is what a kill there leaves. */
    private LocalTable watched() {
        return new LocalTable(_out, Failable.asRunnable(() -> {
            Path copy = _scratch.resolve("killed-" + _killed.size());
            FileUtils.copyDirectory(_out.toFile(), copy.toFile());
            _killed.add(copy);
        }));
    }

    private void assertFinishes(Path folder) throws IOException {
        run("rewrite", folder).succeeds();
        assertEquals(FolderModel.restored(folder), _model._records);
        _model.assertCounts(folder, kept());
        _model.assertNoCopyOfDroppedValues(folder);
    }

    private List<String> kept() {
        return FolderModel.PATHS.stream()
                .filter(path -> !_model._dropped.contains(path))
                .toList();
    }

    private Path newInput(Random random) throws IOException {
        return file("input-" + _model._records.size(), _model.addRecords(random, 1 + random.nextInt(9)));
    }

    private Path schemaWith(String path) throws IOException {
        return edited(_out.resolve("schema.json"), json -> FolderModel.addColumn(json, path));
    }

    private Path schemaWithout(String path) throws IOException {
        return edited(
                _out.resolve("schema.json"),
                json -> json.withArray("dimensionFieldSpecs")
                        .removeIf(column -> column.get("name").asText().equals(path)));
    }

    /** It has no index on a column of that path. */
    private Path tableDropping(String path) throws IOException {
        _model._dropped.add(path);
        return edited(_out.resolve("table.json"), json -> {
            FolderModel.options(json).withArray("fieldPathsToDrop").add(path);
            json.get("tableIndexConfig").forEach(columns -> {
                if (columns instanceof ArrayNode names) {
                    names.removeIf(name -> name.asText().equals(path));
                }
            });
            json.withArray("fieldConfigList")
                    .removeIf(column -> column.get("name").asText().equals(path));
        });
    }
}
