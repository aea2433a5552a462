package io.pinotconform.it.load;

import static org.testng.Assert.assertEquals;
import static org.testng.Assert.assertFalse;
import static org.testng.Assert.assertTrue;

import io.pinotconform.cli.InProcess.Result;
import io.pinotconform.it.controller.LocalController;
import io.pinotconform.it.controller.RestApi;
import java.io.File;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.apache.pinot.common.utils.TarCompressionUtils;
import org.apache.pinot.segment.local.indexsegment.immutable.ImmutableSegmentLoader;
import org.apache.pinot.segment.spi.ImmutableSegment;
import org.apache.pinot.segment.spi.store.SegmentDirectoryPaths;
import org.apache.pinot.spi.utils.JsonUtils;
import org.apache.pinot.spi.utils.ReadMode;
import org.testng.annotations.DataProvider;
import org.testng.annotations.Test;

/** Pushes to the real controller, and what becomes of them when something goes wrong. */
public class PushTest {
    @DataProvider
    static Object[][] kills() {
        return new Object[][] {{"append", "/v2/segments", 1 + 4}, {"replace-all", "/endReplaceSegments", 4}};
    }

    @Test(dataProvider = "kills")
    public void aKilledPushIsNotSeenAndTheNextCleansUp(String mode, String call, int rows) throws Exception {
        Target table = new Target(true);
        table.load(table.input(1)).assertEnded(0);
        String[] args = {table.input(4), "--rows-per-segment", "2", "--mode", mode};
        CountDownLatch reached = new CountDownLatch(1);
        try (Relay relay = new Relay(table, call, (exchange, self) -> {
            if (mode.equals("append")) {
                self.forward(exchange);
            }
            reached.countDown();
        })) {
            table.killWhen(table.start("", args), () -> reached.getCount() == 0);
            assertEquals(table.lineageStates(), List.of("COMPLETED", "IN_PROGRESS"));
            assertTrue(table.segments("/zkmetadata?type=OFFLINE").size() > 1);
            assertEquals(table.rows(), 1);

            relay.mend();
            table.finish(table.start("s3cret", args)).assertEnded(0, "Took back");
            assertEquals(relay._tokens.get(relay._tokens.size() - 1), "Bearer s3cret");
        }
        assertEquals(table.rows(), rows);
        assertEquals(table.lineageStates(), List.of("COMPLETED", "REVERTED", "COMPLETED"));
        try (Stream<Path> left = Files.walk(table._home.resolve("tmp"))) {
            assertFalse(left.anyMatch(path -> path.endsWith("staging")));
        }
    }

    @Test
    public void aFailedPushIsRevertedButALostAnswerIsNot() throws Exception {
        Target table = new Target(true);
        table.load(table.input(1)).assertEnded(0);
        try (Relay relay = new Relay(table, "/v2/segments", (exchange, self) -> {
            self.forward(exchange);
            exchange.close();
        })) {
            table.load(table.input(2), "--mode", "replace-all").assertEnded(1, "No answer", "The table is as it was");
            assertEquals(table.lineageStates(), List.of("COMPLETED", "REVERTED"));
            assertEquals(table.rows(), 1);

            relay._path = "/endReplaceSegments";
            table.load(table.input(2), "--mode", "replace-all").assertEnded(0);
            assertEquals(table.rows(), 2);
        }
    }

    @Test
    public void aPushedSegmentOpensAndOnlyReplaceAllTakesThoseOfOthers() throws Exception {
        Target table = new Target(true);
        table.load(table.input(2), "--out", table._out.toString()).assertEnded(0);
        assertTrue(Files.exists(table._out.resolve("report.json")));
        assertFalse(Files.exists(table._out.resolve("manifest.json")));
        String name = table.segments("?type=OFFLINE").at("/0/OFFLINE/0").asText();
        File folder = download(table, name);
        ImmutableSegment segment = ImmutableSegmentLoader.load(folder, ReadMode.mmap);
        assertEquals(segment.getSegmentMetadata().getTotalDocs(), 2);
        segment.destroy();

        push(table, folder, text -> text.replace(name, "foreign").replace("pinotConformInputs", "other"));
        table.load(table.input(1), "--mode", "replace-source", "--source", "web")
                .assertEnded(0);
        assertEquals(table.rows(), 2 + 2 + 1);
        table.load(table.input(8), "--mode", "replace-all").assertEnded(0);
        assertEquals(table.rows(), 8);
    }

    /** PurgeTask's scheduling parses this time for each segment that has any custom metadata. */
    @Test
    public void aPushedSegmentHasAPurgeTimeAndAnOlderOneCanBeGivenIt() throws Exception {
        Target table = new Target(true);
        table.load(table.input(2)).assertEnded(0);
        String name = table.segments("?type=OFFLINE").at("/0/OFFLINE/0").asText();
        assertEquals(purgeTime(table, name), "0");

        File folder = download(table, name);
        push(table, folder, text -> text.replace("custom.PurgeTask.time = 0\n", ""));
        assertEquals(purgeTime(table, name), "");
        push(table, folder, text -> text + "custom.PurgeTask.time = 0\n");
        assertEquals(purgeTime(table, name), "0");
        table.load(table.input(2)).assertEnded(0, "Skipped");
    }

    @Test
    public void aSourceIsNotReplacedAfterAMerge() throws Exception {
        Target table = new Target(true);
        table.load(table.input(2), "--source", "web").assertEnded(0);
        String name = table.segments("?type=OFFLINE").at("/0/OFFLINE/0").asText();
        File folder = download(table, name);
        String entry = table._api
                .post(
                        "/segments/" + table._name + "/startReplaceSegments?type=OFFLINE",
                        JsonUtils.objectToString(
                                Map.of("segmentsFrom", List.of(name), "segmentsTo", List.of("merged"))))
                .json()
                .path("segmentLineageEntryId")
                .asText();
        String[] replace = {table.input(4), "--mode", "replace-source", "--source", "web"};
        table.load(replace).assertEnded(1, "startReplaceSegments");

        push(
                table,
                folder,
                text -> text.replace(name, "merged").replaceAll("(?m)^custom\\..*$", "")
                        + "custom.MergeRollupTask.mergeLevel = 1day\n");
        table._api.post(
                "/segments/" + table._name + "/endReplaceSegments?type=OFFLINE&segmentLineageEntryId=" + entry,
                JsonUtils.objectToString(Map.of("segmentsTo", List.of("merged"))));
        table.load(replace).assertEnded(1, "A merge task built the segment merged", "replace-all");
        assertEquals(table.rows(), 2);

        table.load(table.input(1), "--mode", "replace-all", "--source", "web").assertEnded(0);
        table.load(replace).assertEnded(0);
        assertEquals(table.rows(), 4);
    }

    private static String purgeTime(Target table, String segment) throws Exception {
        String custom = table.segments("/zkmetadata?type=OFFLINE")
                .path(segment)
                .path("custom.map")
                .asText();
        return JsonUtils.stringToJsonNode(custom).path("PurgeTask.time").asText();
    }

    private static File download(Target table, String segment) throws Exception {
        File packed = table._home.resolve("back.tar.gz").toFile();
        FileUtils.copyURLToFile(
                URI.create(table._api.url("/segments/" + table._name + "/" + segment))
                        .toURL(),
                packed);
        return TarCompressionUtils.untar(packed, table._home.toFile()).get(0);
    }

    /** Uploads a segment after a change to its metadata. */
    private static void push(Target table, File folder, UnaryOperator<String> change) throws Exception {
        Path metadata = SegmentDirectoryPaths.findMetadataFile(folder).toPath();
        Files.writeString(metadata, change.apply(Files.readString(metadata)));
        File packed = table._home.resolve("changed.tar.gz").toFile();
        TarCompressionUtils.createCompressedTarFile(folder, packed);
        LocalController.shared().push(table._name, packed);
    }

    @Test
    public void givenFilesMayDifferOnlyInWhatDoesNotChangeRows() throws Exception {
        Target table = new Target(true);
        String[] args = {table.input(1), "--schema", table._schema.toString(), "--table", table._table.toString()};
        String config = Files.readString(table._table);
        String schema = Files.readString(table._schema);
        Files.writeString(table._table, config.replace("auth.token", "auth.key"));
        table.load(args).assertEnded(1, "fieldPathsToDrop no longer has [auth.token]");
        Files.writeString(table._table, config.replace("auth.token", "auth"));
        Files.writeString(table._schema, schema.replace("\"LONG\"", "\"INT\""));
        table.load(args).assertEnded(1, "the option fieldPathsToDrop", "the column ");
        assertEquals(table.rows(), 0);

        Files.writeString(table._table, config.replace("ZSTANDARD", "LZ4"));
        Files.writeString(table._schema, schema);
        table.load(args).assertEnded(0);
        assertEquals(table.rows(), 1);
    }

    @Test
    public void aDryRunNamesWhatIsWrongWithTheConnection() throws Exception {
        Target table = new Target(true);
        String input = table.input(1);
        table.load(input, "--dry-run", "--table", "absent").assertEnded(1, "absent", "404", "table exists");
        try (Relay relay = new Relay(table, "/", (exchange, self) -> Relay.reply(exchange, 401, ""))) {
            table.load(input, "--dry-run").assertEnded(1, "401", "PINOT_CONFORM_TOKEN");
            assertEquals(relay._tokens.size(), 1);
        }
        table._url = new RestApi(RestApi.freePort()).url("");
        table.load(input, "--dry-run").assertEnded(1, "No answer", table._url, "refused");
        table._url = table._url.replace("//", "//me:s3cret@");
        Result result = table.load(input, "--dry-run");
        result.assertEnded(2, "PINOT_CONFORM_TOKEN");
        assertFalse(result.text().contains("s3cret"));
    }

    @Test
    public void theTokenIsNeitherPrintedNorSentOn() throws Exception {
        Target table = new Target(true);
        try (Relay relay = new Relay(table, "/tables", (exchange, self) -> {
            exchange.getResponseHeaders().add("Location", "/elsewhere?token=s3cret");
            Relay.reply(exchange, 307, "{\"error\":\"Basic s3cret==\"}");
        })) {
            Result result = table.finish(table.start("Basic s3cret==\n", table.input(1)));
            result.assertEnded(1, "307", "redirects are not followed");
            assertFalse(result.text().contains("s3cret"), result.text());
            assertEquals(relay._tokens, List.of("Basic s3cret=="));
        }
    }
}
