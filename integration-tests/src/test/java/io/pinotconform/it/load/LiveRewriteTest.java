package io.pinotconform.it.load;

import static org.testng.Assert.assertEquals;
import static org.testng.Assert.assertFalse;
import static org.testng.Assert.assertNotEquals;
import static org.testng.Assert.assertNull;
import static org.testng.Assert.assertTrue;
import static org.testng.Assert.expectThrows;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.pinotconform.cli.InProcess;
import io.pinotconform.cli.definition.StoredDefinition;
import io.pinotconform.cli.evolve.SegmentRewriter;
import io.pinotconform.cli.failure.Failure;
import io.pinotconform.cli.output.Console;
import io.pinotconform.cli.store.RewriteCounts;
import io.pinotconform.cli.store.TableRewriter;
import io.pinotconform.cli.store.cluster.LiveSegment;
import io.pinotconform.cli.store.cluster.LiveSegments;
import io.pinotconform.cli.store.cluster.LiveTable;
import io.pinotconform.cli.store.cluster.PinotApi;
import io.pinotconform.cli.store.cluster.SegmentSwap;
import io.pinotconform.it.controller.EmptyStream;
import io.pinotconform.it.controller.ExampleTables;
import io.pinotconform.it.controller.LocalController;
import java.io.File;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import org.apache.pinot.common.utils.TarCompressionUtils;
import org.apache.pinot.segment.local.segment.readers.PinotSegmentRecordReader;
import org.apache.pinot.segment.spi.store.SegmentDirectoryPaths;
import org.apache.pinot.spi.config.table.TableType;
import org.apache.pinot.spi.data.readers.GenericRow;
import org.apache.pinot.spi.utils.JsonUtils;
import org.testng.annotations.BeforeMethod;
import org.testng.annotations.Test;

/** Rewriting the rows of a table behind a real controller. */
@Test(singleThreaded = true)
public class LiveRewriteTest {
    private static final String SECRET = "hunter2";

    private Target _target;
    private LiveTable _table;
    private LiveSegments _segments;
    private StringWriter _notes;
    private Console _console;

    @BeforeMethod
    public void addTable() throws Exception {
        use(new Target(true));
    }

    private void use(Target target) {
        _target = target;
        _table = new LiveTable(new PinotApi("controller", _target._url, name -> null), _target._name);
        _segments = new LiveSegments(_table);
        _notes = new StringWriter();
        _console = new Console(Writer.nullWriter(), new PrintWriter(_notes));
    }

    public void scrubsVisibleSegmentsAndReadsNoneOfThemAgain() throws Exception {
        load("replaced", SECRET);
        load("first", SECRET, "--mode", "replace-all");
        load("clean", null);
        JsonNode before = metadata("OFFLINE");

        try (TableRewriter rewriter = _table.rewriter(_console)) {
            assertEquals(rewriter.survey(dropping()), new RewriteCounts(1, 1, 0, 0));
            assertEquals(metadata("OFFLINE"), before);
        }
        assertEquals(scrub(), new RewriteCounts(1, 1, 0, 0));
        assertEquals(messages(), List.of("clean", "first"));
        assertTrue(_notes.toString().contains("1 replaced OFFLINE segment"), _notes.toString());

        JsonNode after = metadata("OFFLINE");
        assertEquals(after.size(), before.size());
        // The labels of loads are still there, and a stamped segment is not stamped again.
        load("clean", null);
        assertEquals(scrub(), RewriteCounts.NONE);
        assertEquals(metadata("OFFLINE"), after);
    }

    public void scrubsATableOfAnotherDatabase() throws Exception {
        use(new Target(true, "prod."));
        load("first", SECRET);
        assertEquals(scrub().rows(), 1);
        assertEquals(messages(), List.of("first"));
    }

    public void commitsWithoutWaitingForAReloadThatSkipsConsumingSegments() throws Exception {
        load("first", SECRET);
        LiveSegments.Download old = downloadFirst();
        LiveSegment consuming = addRealtimeHalf();
        StoredDefinition next = _table.stored();
        next.schema()
                .withArrayProperty("dimensionFieldSpecs")
                .addObject()
                .put("name", "card")
                .put("dataType", "STRING");
        String unfinished = "{\"successCount\":0,\"totalSegmentCount\":1}";
        try (Relay relay = new Relay(_target, "ReloadStatus", (call, self) -> Relay.reply(call, 200, unfinished))) {
            use(_target);
            FutureTask<StoredDefinition> run = runUntil(
                    () -> {
                        try (TableRewriter rewriter = _table.rewriter(_console)) {
                            rewriter.apply(next);
                            return _table.stored();
                        }
                    },
                    this::isCommitOrdered);
            LocalController.shared().commit(consuming.name(), 7, renamed(old, consuming.name()), old.folder());
            assertFalse(run.isDone());
            relay.mend();
            assertTrue(
                    run.get(1, TimeUnit.MINUTES).tableConfigs().get(0).schema().hasColumn("card"));
        }
    }

    public void checkFailsUntilAKilledScrubIsFinished() throws Exception {
        load("first", SECRET);
        String segment = _segments.list().get(0).name();
        StoredDefinition original = _table.stored();
        List<String> check = List.of("check", _target._name, "--controller", _target._url);
        _table.store(dropping());
        InProcess.Result found = InProcess.run(check);
        found.assertEnded(1, segment + " still holds", "1 row under fieldPathsToDrop card");
        assertFalse(found.text().contains(SECRET), found.text());
        scrub();
        InProcess.run(check).assertEnded(0);

        try (TableRewriter rewriter = _table.rewriter(_console)) {
            rewriter.apply(original);
        }
        assertTrue(_notes.toString().contains("warning: fieldPathsToDrop no longer has [card]"), _notes.toString());
    }

    public void rebuildsAJsonIndexOfAnotherConfigAfterAKill() throws Exception {
        StoredDefinition next = _table.stored();
        next.tables().forEach(table -> ((ObjectNode) table.findParent("paths")).putObject("json"));
        _table.store(next);
        load("first", SECRET);
        next.tables().forEach(table -> ((ObjectNode) table.findValue("json")).put("maxLevels", 1));
        _table.store(next);
        for (long segments : new long[] {1, 0}) {
            try (TableRewriter rewriter = _table.rewriter(_console)) {
                assertEquals(rewriter.rewriteRows(), new RewriteCounts(segments, 0, 0, 0));
            }
        }
    }

    public void leavesASegmentThatChangedOrWasDeletedMeanwhile() throws Exception {
        load("first", SECRET);
        LiveSegments.Download old = downloadFirst();
        Path built = _target._home.resolve("built").resolve(old.segment().name());
        new SegmentRewriter(dropping().tableConfigs().get(0)).rewrite(old.folder(), built);
        SegmentSwap swap = new SegmentSwap(_table, "digest", _console);

        assertTrue(swap.replace(old.segment(), built));
        LiveSegment replaced = _segments.current(old.segment());
        assertNotEquals(replaced.version(), old.segment().version());
        assertTrue(swap.isStamped(replaced));
        assertFalse(new SegmentSwap(_table, "another", _console).isStamped(replaced));

        assertFalse(swap.replace(old.segment(), old.folder()));
        assertEquals(_segments.current(replaced), replaced);

        _target._api
                .send("DELETE", "/segments/" + _target._name + "_OFFLINE/" + replaced.name(), "")
                .json();
        assertFalse(swap.replace(replaced, old.folder()));
        assertEquals(_segments.list(), List.of());
        assertNull(_segments.download(replaced, _target._home.resolve("gone")));
    }

    public void waitsForAPushAndRewritesWhatItBrings() throws Exception {
        load("first", SECRET);
        LiveSegments.Download old = downloadFirst();
        String calls = "/segments/" + _target._name;
        String entry = _target._api
                .post(
                        calls + "/startReplaceSegments?type=OFFLINE",
                        JsonUtils.objectToString(
                                Map.of("segmentsFrom", List.of(old.segment().name()), "segmentsTo", List.of("merged"))))
                .json()
                .path("segmentLineageEntryId")
                .asText();

        FutureTask<RewriteCounts> run =
                scrubUntil(() -> _table.definition().droppedPaths().contains("card"));
        LocalController.shared().push(_target._name, renamed(old, "merged"));
        _target._api
                .post(calls + "/endReplaceSegments?type=OFFLINE&segmentLineageEntryId=" + entry, "{}")
                .json();

        assertEquals(run.get(1, TimeUnit.MINUTES), new RewriteCounts(1, 1, 0, 0));
        assertEquals(messages(), List.of("first"));
        assertEquals(_segments.current(old.segment()), old.segment());
    }

    public void commitsAndRewritesTheRealtimeHalfOfAHybrid() throws Exception {
        load("first", SECRET);
        LiveSegments.Download old = downloadFirst();
        LiveSegment consuming = addRealtimeHalf();
        assertFalse(consuming.isCommitted());

        FutureTask<RewriteCounts> run = scrubUntil(this::isCommitOrdered);
        LocalController.shared().commit(consuming.name(), 7, renamed(old, consuming.name()), old.folder());

        assertEquals(run.get(1, TimeUnit.MINUTES), new RewriteCounts(2, 2, 0, 0));
        assertEquals(messages(), List.of("first", "first"));
        JsonNode committed = metadata("REALTIME").path(consuming.name());
        assertEquals(committed.path("segment.realtime.startOffset").asText(), "0");
        assertEquals(committed.path("segment.realtime.endOffset").asText(), "7");
        assertEquals(
                _segments.list().stream()
                        .filter(each -> each.type() == TableType.REALTIME && !each.isCommitted())
                        .map(each -> each.metadata()
                                .path("segment.realtime.startOffset")
                                .asText())
                        .toList(),
                List.of("7"));
        assertTrue(_notes.toString().contains("The kafka topic logs"), _notes.toString());
    }

    public void refusesAnUnsafeChangeBeforeAnythingChanges() throws Exception {
        StoredDefinition before = _table.stored();
        StoredDefinition moved = before.copy();
        options(moved.tables().get(0)).putObject("columnNameToJsonKeyPathMap").put("userId", "other.id");
        StoredDefinition foreign = before.copy();
        foreign.tables().get(0).put("tableName", "other");
        StoredDefinition copied = before.copy();
        copied.schema()
                .withArrayProperty("dimensionFieldSpecs")
                .addObject()
                .put("name", "card")
                .put("dataType", "STRING");
        options(copied.tables().get(0)).put("schemaURI", "/etc/s.json").put("tableConfigURI", "/etc/t.json");

        try (TableRewriter rewriter = _table.rewriter(_console)) {
            Map.of("userId", moved, "other_OFFLINE", foreign, "a copy of the schema", copied)
                    .forEach((words, next) -> {
                        String message = expectThrows(Failure.class, () -> rewriter.apply(next))
                                .getMessage();
                        assertTrue(message.contains(words), message);
                    });
            assertEquals(_table.stored(), before);

            _table.store(dropping());
            assertTrue(expectThrows(Failure.class, rewriter::rewriteRows)
                    .getMessage()
                    .contains("Someone changed"));
        }
    }

    private void load(String message, String card, String... options) throws Exception {
        ObjectNode record =
                JsonUtils.newObjectNode().put("ts", 1_700_000_000_000L).put("message", message);
        Path file = _target._home.resolve(message + ".jsonl");
        Files.writeString(file, (card == null ? record : record.put("card", card)).toString());
        List<String> args = new ArrayList<>(List.of(options));
        args.add(0, file.toString());
        _target.load(args.toArray(String[]::new)).assertEnded(0);
    }

    /** Returns its consuming segment. */
    private LiveSegment addRealtimeHalf() throws Exception {
        String config = EmptyStream.feed(ExampleTables.realtime(_target._name))
                .tableConfig()
                .toJsonString();
        _target._api.post("/tables", config).json();
        return _segments.list().get(1);
    }

    private boolean isCommitOrdered() throws Exception {
        return !_target._api
                .get("/table/" + _target._name + "/jobs?type=REALTIME&jobTypes=FORCE_COMMIT")
                .json()
                .isEmpty();
    }

    private StoredDefinition dropping() {
        StoredDefinition next = _table.stored();
        next.tables()
                .forEach(table -> options(table)
                        .putArray("fieldPathsToDrop")
                        .add("auth.token")
                        .add("**.password")
                        .add("card"));
        return next;
    }

    private static ObjectNode options(ObjectNode table) {
        return (ObjectNode) table.at("/ingestionConfig/enrichmentConfigs/0/properties");
    }

    private RewriteCounts scrub() throws Exception {
        try (TableRewriter rewriter = _table.rewriter(_console)) {
            rewriter.apply(dropping());
            return rewriter.rewriteRows();
        }
    }

    /** Starts a scrub, and returns once it has got so far. */
    private FutureTask<RewriteCounts> scrubUntil(Callable<Boolean> midway) throws Exception {
        return runUntil(this::scrub, midway);
    }

    private static <T> FutureTask<T> runUntil(Callable<T> work, Callable<Boolean> midway) throws Exception {
        FutureTask<T> run = new FutureTask<>(work);
        Thread thread = new Thread(run);
        thread.setDaemon(true);
        thread.start();
        while (!midway.call()) {
            if (run.isDone()) {
                throw new AssertionError("It did not wait: " + run.get());
            }
            Thread.sleep(20);
        }
        return run;
    }

    private LiveSegments.Download downloadFirst() throws Exception {
        return _segments.download(_segments.list().get(0), _target._home.resolve("old"));
    }

    private File renamed(LiveSegments.Download segment, String name) throws Exception {
        File folder = segment.folder().toFile();
        Path metadata = SegmentDirectoryPaths.findMetadataFile(folder).toPath();
        Files.writeString(
                metadata, Files.readString(metadata).replace(segment.segment().name(), name));
        File packed = _target._home.resolve(name + ".tar.gz").toFile();
        TarCompressionUtils.createCompressedTarFile(folder, packed);
        return packed;
    }

    /** The message of each committed row. No row may hold the secret. */
    private List<String> messages() throws Exception {
        List<String> messages = new ArrayList<>();
        for (LiveSegment segment :
                _segments.list().stream().filter(LiveSegment::isCommitted).toList()) {
            try (PinotSegmentRecordReader reader = new PinotSegmentRecordReader()) {
                Path folder = _segments
                        .download(segment, _target._home.resolve("read"))
                        .folder();
                reader.init(folder.toFile(), null, null);
                while (reader.hasNext()) {
                    GenericRow row = reader.next();
                    assertFalse(row.toString().contains(SECRET), row.toString());
                    messages.add((String) row.getValue("message"));
                }
            }
        }
        return messages.stream().sorted().toList();
    }

    private JsonNode metadata(String type) throws Exception {
        return _target.segments("/zkmetadata?type=" + type);
    }
}
