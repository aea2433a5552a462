package io.pinotconform.cli.command;

import static org.testng.Assert.assertEquals;
import static org.testng.Assert.assertFalse;
import static org.testng.Assert.assertThrows;
import static org.testng.Assert.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.pinotconform.cli.CommandTestBase;
import io.pinotconform.cli.definition.PendingPaths;
import io.pinotconform.cli.definition.StoredDefinition;
import io.pinotconform.cli.evolve.Backfill;
import io.pinotconform.cli.output.Console;
import io.pinotconform.cli.store.RewriteCounts;
import io.pinotconform.cli.store.TableRewriter;
import io.pinotconform.cli.store.folder.LocalTable;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.testng.annotations.Test;

public class PromoteCommandTest extends CommandTestBase {
    private static final String OPTIONS = "/ingestionConfig/enrichmentConfigs/0/properties";

    /** Each has the same answer from a path as from the column that takes it. */
    private static final List<String> FILTERS = List.of(
            "\"db.ms\" = 2",
            "\"db.ms\" < 2",
            "\"db.ms\" <> 1",
            "\"db.ms\" IS NULL",
            "\"db.ms\" NOT IN (0, 3)",
            "\"cloud region\" = 'r1'",
            "\"cloud region\" LIKE 'r%'",
            "\"cloud region\" IS NOT NULL",
            "cached = false",
            "zones = 'z1'",
            "seen IS NULL");

    /** These depend on how a value is written, or on a misfit. */
    private static final List<String> FILTERS_OF_PATHS = List.of(
            "seen = '02/03/2026'",
            "seen <> '02/03/2026'",
            "NOT (\"db.ms\" IN (0, 3))",
            "code = '007'",
            "code = '7'",
            "code = 'none'",
            "code <> '007'",
            "\"ctx.a\" = 1",
            "zones <> 'z1'");

    private static final List<String> GROUPS = List.of("db.ms", "cloud region", "cached");
    private static final List<String> GROUPS_OF_PATHS = List.of("seen", "code", "zones", "db", "ctx");

    private int _batches;

    /** Every fifth record has none of the new paths. */
    private Path batch() throws IOException {
        int first = 20 * _batches++;
        return records(
                "batch" + first,
                IntStream.range(first, first + 20)
                        .mapToObj(i -> i % 5 == 0
                                ? "'other':1"
                                : ("'db':{'ms':%s},'cloud region':'r%d','cached':%b,"
                                                + "'zones':['z%d','z9'],'seen':'0%d/03/2026','code':%s,'ctx':{'a':%d}")
                                        .formatted(
                                                i % 3 == 0 ? "'" + i % 4 + "'" : i % 4,
                                                i % 3,
                                                i % 2 == 0,
                                                i % 2,
                                                1 + i % 3,
                                                List.of("'007'", "7", "'none'").get(i % 3),
                                                i % 2)));
    }

    private Path records(String name, Stream<String> members) throws IOException {
        return file(
                name + ".jsonl",
                members.map(each -> ("{'ts':1790000000000," + each + "}").replace('\'', '"'))
                        .toArray(String[]::new));
    }

    private StoredDefinition stored() throws IOException {
        return new LocalTable(_out).stored();
    }

    private List<String> answers(Path folder, List<String> filters, List<String> groups) throws IOException {
        String table = stored().tableConfigs().get(0).name();
        List<Object> call = new ArrayList<>(List.of("query", folder));
        filters.forEach(filter -> call.add("SELECT COUNT(*) FROM " + table + " WHERE " + filter));
        groups.forEach(path -> call.add(
                "SELECT CAST(\"%s\" AS STRING) AS v, COUNT(*), COUNT(\"%1$s\") AS n FROM %s GROUP BY v ORDER BY v"
                        .formatted(path, table)));
        return run(call.toArray()).succeeds().lines();
    }

    private static List<JsonNode> parsed(List<String> records) throws IOException {
        List<JsonNode> trees = new ArrayList<>();
        for (String record : records) {
            trees.add(JSON.readTree(record));
        }
        return trees;
    }

    private StoredDefinition withNewColumns() throws IOException {
        StoredDefinition next = stored().copy();
        for (String column : List.of(
                "db.ms LONG",
                "region STRING",
                "cached BOOLEAN",
                "zones STRING",
                "seen TIMESTAMP",
                "code INT",
                "ctx JSON")) {
            next.schema()
                    .withArrayProperty("dimensionFieldSpecs")
                    .addObject()
                    .put("name", column.split(" ")[0])
                    .put("dataType", column.split(" ")[1])
                    .put("singleValueField", !column.startsWith("zones"));
        }
        ObjectNode options = next.tables().get(0).withObject(OPTIONS);
        options.withObjectProperty("columnNameToJsonKeyPathMap").put("region", "cloud region");
        options.withObjectProperty("dateFormats").putArray("seen").add("dd/MM/yyyy");
        return next;
    }

    /** Stops as a kill would, once the table has been changed so many times. */
    private static final class Killed implements TableRewriter {
        private final TableRewriter _real;
        private int _changesLeft;

        Killed(TableRewriter real, int changes) {
            _real = real;
            _changesLeft = changes;
        }

        private void change() {
            if (_changesLeft-- == 0) {
                throw new CancellationException();
            }
        }

        @Override
        public void check(StoredDefinition next) throws IOException {
            _real.check(next);
        }

        @Override
        public void checkHeap(StoredDefinition next) throws IOException {
            _real.checkHeap(next);
        }

        @Override
        public void apply(StoredDefinition next) throws IOException {
            change();
            _real.apply(next);
        }

        @Override
        public RewriteCounts survey(StoredDefinition next) throws IOException {
            return _real.survey(next);
        }

        @Override
        public RewriteCounts rewriteRows() throws IOException {
            change();
            return _real.rewriteRows();
        }

        @Override
        public void close() throws IOException {
            _real.close();
        }
    }

    private void killAfter(int changes, StoredDefinition next) throws IOException {
        Console console = new Console(new StringWriter(), new PrintWriter(new StringWriter()));
        LocalTable table = new LocalTable(_out);
        try (TableRewriter rewriter = new Killed(table.rewriter(console), changes)) {
            assertThrows(CancellationException.class, () -> new Backfill(table, rewriter, console).run(next));
        }
    }

    @Test
    public void answersStayTheSameAfterEachStepWhileRowsArrive() throws IOException {
        Path control = _scratch.resolve("control");
        Path first = batch();
        load(first).succeeds();
        run("load", first, "--schema", SCHEMA, "--table", TABLE, "--out", control)
                .succeeds();
        StoredDefinition next = withNewColumns();
        List<String> filters =
                Stream.concat(FILTERS.stream(), FILTERS_OF_PATHS.stream()).toList();
        List<String> groups =
                Stream.concat(GROUPS.stream(), GROUPS_OF_PATHS.stream()).toList();
        List<String> states = new ArrayList<>();
        // Each run repeats the steps that it cannot know to be complete, and takes one more.
        for (int changes : new int[] {1, 2, 2}) {
            killAfter(changes, next);
            JsonNode options = stored().tables().get(0).at(OPTIONS);
            states.add(stored().tableConfigs().get(0).schema().hasColumn("region") + " "
                    + options.path("pendingPaths").size());
            Path more = batch();
            run("load", more, "--out", _out).succeeds();
            run("load", more, "--out", control).succeeds();
            assertEquals(answers(_out, filters, groups), answers(control, filters, groups), states.toString());
        }
        assertEquals(states, List.of("false 7", "true 7", "true 7"));
        assertEquals(
                answers(_out, List.of("region = 'r1'", "REGION = 'r1'", "CACHED = true"), List.of()),
                answers(
                        control,
                        List.of("\"cloud region\" = 'r1'", "\"cloud region\" = 'r1'", "cached = true"),
                        List.of()));

        run("promote", _out, "db.ms").succeeds("has the column db.ms already");
        assertEquals(stored(), next);
        assertEquals(answers(_out, FILTERS, GROUPS), answers(control, FILTERS, GROUPS));
        assertEquals(
                parsed(restored()), parsed(run("restore", control).succeeds().lines()));
    }

    @Test
    public void aRunThatAddedNoColumnIsWithdrawnByTheNext() throws IOException {
        load(batch()).succeeds();
        killAfter(1, withNewColumns());
        run("promote", _out, "cached").succeeds("stopped before it added a column for 'cloud region'");
        assertEquals(PendingPaths.of(stored()), Set.of());
        assertFalse(stored().toString().contains("region"));
    }

    @Test
    public void aNewColumnMayDeclareItsSpellingButAnOldOneMayNot() throws IOException {
        Path off = edited(TABLE, table -> table.withObject(OPTIONS).remove("keepKeySpelling"));
        loadWith(SCHEMA, off, batch()).succeeds();
        StoredDefinition next = withNewColumns();
        ObjectNode declared = next.tables()
                .get(0)
                .withObject(OPTIONS)
                .put("keepKeySpelling", true)
                .putObject("columnKeySpellings");
        declared.putArray("db.ms").add("db.ms");
        List<JsonNode> records = parsed(restored());
        for (int changes = 1; changes <= 2; changes++) {
            killAfter(changes, next);
            Path more = records("more" + changes, Stream.of("'db.ms':" + changes, "'db':{'ms':2}"));
            run("load", more, "--out", _out).succeeds();
            records.addAll(parsed(Files.readAllLines(more)));
            assertEquals(parsed(restored()), records);
        }
        run("rewrite", _out).succeeds();
        assertEquals(stored(), next);
        assertEquals(parsed(restored()), records);

        declared.putArray("userId").add("user.id");
        Path schema = file("schema.json", next.schema().toString());
        Path table = file("table.json", next.tables().get(0).toString());
        loadWith(schema, table, batch()).exits(1, "'userId' was spelt");
        run("rewrite", _out, "--schema", schema, "--table", table).exits(1, "'userId' was spelt");
        assertEquals(parsed(restored()), records);
    }

    @Test
    public void rewriteFinishesAKilledPromotion() throws IOException {
        load(batch()).succeeds();
        StoredDefinition next = withNewColumns();
        killAfter(2, next);
        loadWith(
                        file("schema.json", next.schema().toString()),
                        file("table.json", next.tables().get(0).toString()),
                        records("late", Stream.of("'db':{'ms':2}")))
                .succeeds();
        assertEquals(answers(_out, List.of("\"db.ms\" = 2"), List.of()).get(2).trim(), "5");
        List<String> before = answers(_out, FILTERS, GROUPS);
        run("rewrite", _out).succeeds("16 changed rows");
        assertEquals(stored(), next);
        assertEquals(answers(_out, FILTERS, GROUPS), before);
    }

    @Test
    public void namedPathsGetFilledColumns() throws IOException {
        load(batch(), records("late", Stream.of("'rare-one':1.5,'rare_one':'x'")))
                .succeeds();
        StoredDefinition before = stored();
        List<String> answers = answers(_out, FILTERS, GROUPS);
        List<JsonNode> records = parsed(restored());
        List<Object> call = new ArrayList<>(
                List.of("promote", _out, "db.ms", "cloud region", "cached", "zones", "rare-one", "--sample", 12));

        Outcome dry = run(Stream.concat(call.stream(), Stream.of("--dry-run")).toArray())
                .succeeds("Would add 5 columns, and rewrite 17 rows");
        assertEquals(stored(), before);
        assertEquals(
                run(call.toArray())
                        .succeeds("Added 5 columns, and rewrote 17 rows")
                        .out(),
                dry.out());
        assertEquals(
                dry.lines().stream()
                        .skip(2)
                        .limit(5)
                        .map(line -> line.replaceAll(" {2,}", "|").replaceAll("\\|filled.*", ""))
                        .toList(),
                List.of(
                        "db.ms|db.ms|LONG",
                        "cloud region|cloud_region|STRING",
                        "cached|cached|BOOLEAN",
                        "zones|zones|STRING[]",
                        "rare-one|rare_one_2|DOUBLE"));
        assertEquals(answers(_out, FILTERS, GROUPS), answers);
        assertEquals(parsed(restored()), records);
        assertEquals(PendingPaths.of(stored()), Set.of());
        assertEquals(
                answers(_out, List.of("indexableExtras LIKE '%cloud region%'"), List.of()),
                answers(_out, List.of("ts = 0"), List.of()));
        run(call.toArray()).succeeds("Nothing to promote");
    }

    @Test
    public void withoutPathsItTakesWhatDriftFinds() throws IOException {
        load(batch()).succeeds();
        run("drift", _out, "--fail-on", "new").exits(1);
        assertTrue(run("promote", _out).succeeds().out().contains("cloud_region"));
        run("drift", _out, "--fail-on", "new").succeeds();
    }

    @Test
    public void pathsThatCanHaveNoColumnAreRefusedTogether() throws IOException {
        load(records(
                        "odd",
                        Stream.of("'items':[{'sku':'a'}],'o':{'a':1},'mixed':1,'good':1", "'mixed':'x','gone':null")))
                .succeeds();
        StoredDefinition before = stored();
        run("promote", _out, "good", "auth.token", "raw_noIndex.a", "indexableExtras")
                .exits(
                        1,
                        "'auth.token' could never fill a column: matches fieldPathsToDrop",
                        "'raw_noIndex.a' could never fill a column: its key has the unindexableFieldSuffix",
                        "'indexableExtras' is the name of a column");
        run("promote", _out, "good", "items.sku", "items", "o", "mixed", "gone", "nowhere")
                .exits(
                        1,
                        "'items.sku' lies inside the array 'items'",
                        "'items' fits no column",
                        "'o' holds objects",
                        "'mixed' fits no column: its type varies",
                        "'gone' has no value in any row",
                        "'nowhere' has no value in any row");
        assertEquals(stored(), before);
    }
}
