package io.pinotconform.engine;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.testng.Assert.assertEquals;

import io.pinotconform.engine.internal.rewrite.RowRewriter;
import io.pinotconform.testing.TestTable;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.apache.pinot.spi.data.readers.GenericRow;
import org.testng.annotations.Test;

/** What the case files cannot hold: bytes that are not UTF-8, routes that differ, counts and replays. */
public class RepairJsonTest {
    private static final String ON = "'repairJson':true";

    private static ConformPlan plan(String options) throws IOException {
        TestTable table = TestTable.of("{'columns':{'rejectedRecord':'JSON'},'config':{" + options + "}}");
        return ConformPlan.of(table.tableConfig(), table.schema());
    }

    private static GenericRow conform(Conformer conformer, String latin1) {
        return conformer.conform(latin1.getBytes(ISO_8859_1), 0, latin1.length(), new GenericRow());
    }

    private static String restored(String latin1) throws IOException {
        ConformPlan plan = plan(ON);
        return String.valueOf(plan.restore(conform(plan.newConformer(), latin1)));
    }

    @Test
    public void aBadByteKeepsItsValueAndSparesItsNeighbours() throws IOException {
        assertEquals(restored("{\"a\":\"é Ã© éÃ©â\"}"), "{\"a\":\"é é ééâ\"}");
    }

    @Test
    public void aLongRunOfEscapesSplitsNoCharacter() throws IOException {
        assertEquals(
                restored("{\"a\":\"" + "\\xE2\\x82\\xAC".repeat(500) + "\"}"), "{\"a\":\"" + "€".repeat(500) + "\"}");
    }

    @Test
    public void aLineBreakIsRepairedInAMessageButJoinsNoLinesOfAFile() throws IOException {
        assertEquals(restored("{\"a\":\"x\ny\"}"), "{\"a\":\"x\\ny\"}");
        assertEquals(restored("{\"a\":\"x\n{}\"}"), "null");
        ConformPlan plan = plan(ON);
        List<String> records = new ArrayList<>();
        byte[] file = "{\"a\":\"x\ny\"}\n{\"a\":NaN}\r\n{\"a\":\"cut\n{\"b\":1,}".getBytes(UTF_8);
        try (RecordStream stream = plan.newConformer().read(new ByteArrayInputStream(file))) {
            while (stream.hasNext()) {
                records.add(String.valueOf(plan.restore(stream.next(new GenericRow()))));
            }
        }
        assertEquals(records, List.of("null", "{\"a\":\"NaN\"}", "null", "{\"b\":1}"));
    }

    @Test
    public void anEnvelopeJoinsNoLinesOfAFile() throws IOException {
        ConformPlan plan = plan(ON + ",'recordsPath':'R'");
        List<String> records = new ArrayList<>();
        byte[] file = "{\"R\":[{\"a\":\"x\ny\"}]}\n{\"R\":[{\"a\":NaN},{\"b\":1},]}\n".getBytes(UTF_8);
        try (RecordStream stream = plan.newConformer().read(new ByteArrayInputStream(file))) {
            while (stream.hasNext()) {
                records.add(String.valueOf(plan.restore(stream.next(new GenericRow()))));
            }
        }
        assertEquals(records, List.of("null", "{\"a\":\"NaN\"}", "{\"b\":1}"));
    }

    @Test
    public void aRecordThatStillFailsKeepsItsFaultAndText() throws IOException {
        for (String text : List.of("{\"a\":NaN,\"b\":oops}", "{\"a\":NaN,\"b\":", "{\"a\":NaN} x", "\"\t\"")) {
            assertEquals(
                    String.valueOf(conform(plan(ON).newConformer(), text).getValue("rejectedRecord")),
                    String.valueOf(conform(plan("").newConformer(), text).getValue("rejectedRecord")));
        }
    }

    @Test
    public void theListenerHearsOfEachRepair() throws IOException {
        int[] repairs = {0};
        Conformer conformer = plan(ON).newConformer(new ConformListener() {
            @Override
            public void repaired() {
                repairs[0]++;
            }
        });
        List.of("{\"a\":1}", "{\"a\":NaN,}", "[{\"a\":NaN},{},{\"a\":1,}]", "{\"a\":NaN,oops}")
                .forEach(message -> conform(conformer, message));
        assertEquals(repairs[0], 3);
    }

    @Test
    public void aStoredRejectIsReplayedLessWhatIsNowDropped() throws IOException {
        ConformPlan now = plan(ON + ",'fieldPathsToDrop':['pw']");
        RowRewriter rewriter = new RowRewriter(now.roles());
        GenericRow stored = conform(plan("").newConformer(), "{\"pw\":\"x\",\"a\":NaN,\"b\":\"é\"}");
        RowRewriter.Result result = rewriter.rewrite(stored, true);
        assertEquals(result.kind(), RowRewriter.Kind.REPLAYED);
        assertEquals(now.restore(result.row()), "{\"a\":\"NaN\",\"b\":\"é\"}");
        assertEquals(rewriter.digestOf(result.row()), result.digest());
        assertEquals(rewriter.rewrite(stored, false).kind(), RowRewriter.Kind.REJECT);
    }

    @Test
    public void anyTextEndsAndGoodRecordsStayAsTheyAre() throws IOException {
        String[] pieces = {"{\"a\":", "\"", "\\", "\\x22", "NaN", "-", ",", "}", "[", "]", "\n", "\t", "é", "1", "{}"};
        ConformPlan on = plan(ON);
        ConformPlan off = plan("");
        Conformer repairing = on.newConformer();
        Conformer strict = off.newConformer();
        Random random = new Random(15);
        for (int i = 0; i < 20_000; i++) {
            StringBuilder text = new StringBuilder(random.nextBoolean() ? pieces[0] : "");
            random.ints(random.nextInt(7), 0, pieces.length).forEach(piece -> text.append(pieces[piece]));
            GenericRow repaired = conform(repairing, text + "}");
            GenericRow plain = conform(strict, text + "}");
            if (plain.getValue("rejectedRecord") == null && plain.getValue("indexableExtras") != null) {
                assertEquals(on.restore(repaired), off.restore(plain));
            }
        }
    }
}
