package io.pinotconform.engine.internal.rewrite;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.testng.Assert.assertEquals;
import static org.testng.Assert.assertTrue;
import static org.testng.Assert.expectThrows;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.pinotconform.config.ConfigException;
import io.pinotconform.config.internal.KeyPattern;
import io.pinotconform.engine.ConformPlan;
import io.pinotconform.engine.Conformer;
import io.pinotconform.engine.RandomJson;
import io.pinotconform.engine.RandomTable;
import io.pinotconform.engine.internal.stored.RecordDigest;
import io.pinotconform.testing.Json;
import io.pinotconform.testing.Records;
import io.pinotconform.testing.TestTable;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.apache.pinot.segment.local.segment.creator.TransformPipeline;
import org.apache.pinot.spi.data.readers.GenericRow;
import org.testng.annotations.DataProvider;
import org.testng.annotations.Test;

public class RowRewriterTest {
    private static final long SEED = 14;
    private static final int ROUNDS = 60;
    private static final int RECORDS_IN_A_ROUND = 10;

    @Test
    public void aRowFollowsNewColumnsAndDrops() throws Exception {
        Random random = new Random(SEED);
        for (int round = 0; round < ROUNDS; round++) {
            RandomTable drawn = RandomTable.next(random);
            RandomTable next = round % 2 == 0 ? drawn.keepingSpellings(random) : drawn;
            // The time column is among the old ones, since a table cannot gain one.
            List<RandomTable.Column> old = next.columns().stream()
                    .filter(column -> column.type().startsWith("TIME ") || random.nextBoolean())
                    .toList();
            // An old column keeps its declared spelling.
            ObjectNode options = next.options().deepCopy().retain("keepKeySpelling", "columnKeySpellings");
            TestTable before =
                    new RandomTable(old, List.of(), List.of(), next.unindexable(), "", false, options).build();
            TestTable after = next.build();
            Conformer conformer = before.plan().newConformer();
            TransformPipeline oldPipeline = before.newPipeline();
            TransformPipeline pipeline = after.newPipeline();
            ConformPlan plan = after.plan();
            RowRewriter rewriter = new RowRewriter(plan.roles());
            for (int i = 0; i < RECORDS_IN_A_ROUND; i++) {
                byte[] json = RandomJson.record(random).toString().getBytes(UTF_8);
                GenericRow stored = transform(oldPipeline, conformer.conform(json, 0, json.length, new GenericRow()));
                RowRewriter.Result result = rewriter.rewrite(stored, true);
                GenericRow row = transform(pipeline, result.rowForTransforms());
                rewriter.keepStoredColumns(stored, result, row);
                try {
                    Records.assertRestored(
                            after, plan.restore(row), Json.parse(before.plan().restore(stored)));
                    assertEquals(rewriter.digestOf(row), result.digest());
                } catch (AssertionError e) {
                    throw new AssertionError(
                            "Round %d: %s%n%s%n%s%n%s%n%s"
                                    .formatted(
                                            round, e.getMessage(), old, next, plan.restore(stored), plan.restore(row)),
                            e);
                }
            }
        }
    }

    private static GenericRow transform(TransformPipeline pipeline, GenericRow row) {
        return pipeline.processRow(row).getTransformedRows().get(0);
    }

    @DataProvider
    Object[][] sameRecords() {
        return new Object[][] {
            {"{'a':1,'b':2}", " { 'b' : 2, 'a' : 1 }"},
            {"{'a.b':1}", "{'a':{'b':1}}"},
            {"{'a':1.50,'b':1e2}", "{'a':1.5,'b':100}"},
            {"{'\\u00e9':'\\u00e9\\/'}", "{'\u00e9':'\u00e9/'}"},
            {"{'a\\u002eb':'\\u003f'}", "{'a':{'b':'?'}}"},
            {"{'a':1,'a':2}", "{'a':2}"},
            {"{" + "'a':1,'b':3,".repeat(50) + "'a':2}", "{'a':2,'b':3}"}
        };
    }

    @Test(dataProvider = "sameRecords")
    public void spellingDoesNotChangeTheDigest(String one, String other) {
        assertEquals(digest(one), digest(other));
    }

    @Test
    public void whereSpellingsAreKeptDottedKeysCountAndEscapesDoNot() {
        RecordDigest digest = new RecordDigest(List.of(KeyPattern.of("x")), true);
        List<Long> digests = Stream.of(
                        "{'a':{'b':{'c':1}}}",
                        "{'a.b':{'c':1}}",
                        "{'a':{'b.c':1}}",
                        "{'a.b.c':1}",
                        "{'a\\u002eb.c':1,'x.y':2}")
                .map(record -> digest.of(Json.text(record).getBytes(UTF_8)))
                .toList();
        assertEquals(digests.stream().distinct().toList(), digests.subList(0, 4));
    }

    @Test
    public void anyOtherDifferenceDoes() {
        List<String> records = List.of(
                "{}",
                "{'a':{}}",
                "{'a':[]}",
                "{'a':null}",
                "{'a':'null'}",
                "{'a':''}",
                "{'a':0}",
                "{'a':1}",
                "{'a':'1'}",
                "{'a':true}",
                "{'a':[1]}",
                "{'a':[[1]]}",
                "{'a':[1,2]}",
                "{'a':[2,1]}",
                "{'a':[{}]}",
                "{'b':1}",
                "{'a':1,'b':2}",
                "{'a':2,'b':1}",
                "{'a':{'b':1}}",
                "{'b':{'a':1}}",
                "{'ab':1}",
                "{'a':0.1}",
                "{'a':0.10000000000000000001}",
                "{'a':'\\ud800'}",
                "{'a':'?'}",
                "{'a':'\\u0000'}",
                "{'':1}");
        assertEquals(records.stream().map(RowRewriterTest::digest).distinct().count(), records.size());
    }

    private static long digest(String record) {
        return new RecordDigest(List.of(), false).of(Json.text(record).getBytes(UTF_8));
    }

    @Test
    public void aRejectLongerThanJacksonsLimitIsRead() throws Exception {
        TestTable table = TestTable.of("{'columns':{'rejectedRecord':'JSON'}}");
        GenericRow stored = new GenericRow();
        stored.putValue("rejectedRecord", "{\"text\":\"" + "x".repeat(20_000_001) + "\"}");
        assertEquals(new RowRewriter(table.plan().roles()).rewrite(stored, true).kind(), RowRewriter.Kind.REJECT);
    }

    @Test
    public void valuesThatOnlyTheTextIndexHoldsAreNotGivenUp() throws Exception {
        TestTable table =
                TestTable.of("{'columns':{'__mergedTextIndex':'STRING[]'},'config':{'fieldPathsToSkipStorage':['a']}}");
        String message = expectThrows(
                        ConfigException.class,
                        () -> new RowRewriter(table.plan().roles()))
                .getMessage();
        assertTrue(message.contains("stored nowhere else"), message);
    }
}
