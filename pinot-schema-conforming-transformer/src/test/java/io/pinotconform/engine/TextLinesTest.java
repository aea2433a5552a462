package io.pinotconform.engine;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.testng.Assert.assertEquals;
import static org.testng.Assert.assertFalse;
import static org.testng.Assert.assertTrue;

import com.google.common.collect.Iterables;
import io.pinotconform.engine.internal.rewrite.RowRewriter;
import io.pinotconform.engine.internal.rewrite.SecretFinder;
import io.pinotconform.testing.Json;
import io.pinotconform.testing.Outcome;
import io.pinotconform.testing.Route;
import io.pinotconform.testing.TestTable;
import java.io.IOException;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;
import org.apache.pinot.spi.data.readers.GenericRow;
import org.testng.annotations.DataProvider;
import org.testng.annotations.Test;

/** {@code textLines}: what a line becomes, in a message and in a file, and how it comes back. */
public class TextLinesTest {
    private static final String COLUMNS = "'message':'STRING','level':'STRING','ms':'DOUBLE','http.status':'INT'";
    private static final String SECRETS = ",'fieldPathsToDrop':['password'],'patternsToRedact':['email','card']";

    private static TestTable table(String columns, String more) throws IOException {
        return TestTable.of("{'columns':{" + columns + "},'config':{'textLines':true,'keepShape':true" + more + "}}");
    }

    @DataProvider
    Object[][] lines() {
        return new Object[][] {
            {"TypeError: cart is undefined", "{'message':'TypeError: cart is undefined'}"},
            {"\t at total (/srv/cart.js:10:3) ", "{'message':'\\t at total (/srv/cart.js:10:3) '}"},
            {"[INFO] caf\u00e9 \u001b[0m", "{'message':'[INFO] caf\u00e9 \\u001b[0m'}"},
            {"}", "{'message':'}'}"},
            {"42", "{'message':'42'}"},
            {"\"GET /\" took 3 ms", "{'message':'\\'GET /\\' took 3 ms'}"},
            {"dGVzdA==", "{'message':'dGVzdA=='}"},
            {"a=1 and more", "{'message':'a=1 and more'}"},
            {"got {\"a\":1} from x", "{'message':'got {\\'a\\':1} from x'}"},
            {"cannot parse: {\"a\":oops}", "{'message':'cannot parse: {\\'a\\':oops}'}"},
            {"x {\"_prefix\":1}", "{'message':'x {\\'_prefix\\':1}'}"},
            {
                "Mar  1 09:00:00 web1 shop[71]: {\"level\":\"info\"}",
                "{'_prefix':'Mar  1 09:00:00 web1 shop[71]:','level':'info'}"
            },
            {"web-1  | {\"http\":{\"status\":200}}", "{'_prefix':'web-1  |','http':{'status':200}}"},
            {"[0] {\"n\":[1]}", "{'_prefix':'[0]','n':[1]}"},
            {"level=info msg=\"a \\\"b\\\"\" ms=10 ok=true", "{'level':'info','msg':'a \\'b\\'','ms':10,'ok':true}"},
            {
                "v=1.10 id=007 ms=0.0001 n=\"5\" e= http.status=200",
                "{'v':'1.10','id':'007','ms':0.0001,'n':'5','e':'','http.status':200}"
            },
            {"web-1  | level=error ms=3", "{'_prefix':'web-1  |','level':'error','ms':3}"},
            {
                "2024-03-01T09:00:00Z heroku[router]: at=error",
                "{'_prefix':'2024-03-01T09:00:00Z heroku[router]:','at':'error'}"
            },
            {"request done ms=3", "{'message':'request done ms=3'}"},
            {"web-1  | ", "{'message':'web-1  | '}"},
            {"_prefix=a n=1", "{'message':'_prefix=a n=1'}"},
            {"<14>1 - - \uFEFF{\"n\":1}", "{'_prefix':'<14>1 - - \uFEFF','n':1}"},
            {"tag=b z=1 tag=\"a\"", "{'tag':['b','a'],'z':1}"},
            {"{\"$line\":\"a=1\"}", "{'$line':'a=1'}"},
        };
    }

    @Test(dataProvider = "lines")
    public void aLineBecomesItsFieldsAndComesBack(String line, String record) throws Exception {
        for (String columns : List.of("", COLUMNS)) {
            TestTable table = table(columns, "");
            for (Route route : List.of(Route.DECODER, Route.READER)) {
                GenericRow row = Iterables.getOnlyElement(
                        route.ingest(table, line + "\r\n").rows());
                assertEquals(
                        Json.canonical(Json.parse(table.plan().restoreReshaped(row))), Json.canonical(Json.of(record)));
                assertEquals(table.plan().restore(row), line);
                assertEquals(
                        table.plan()
                                .restore(new RowRewriter(table.plan().roles())
                                        .rewrite(row, true)
                                        .row()),
                        line);
                assertEquals(
                        table.plan().restoreReshaped(row),
                        TestTable.of("{'columns':{" + columns + "},'config':{'keepShape':true}}")
                                .plan()
                                .restore(row));
            }
        }
    }

    @DataProvider
    Object[] brokenLines() {
        return new Object[] {
            "{\"a\":oops}",
            "{a:1}",
            "{\"a\":1} more",
            "[{\"a\":]",
            "\"a\": 1,",
            "\"text\"",
            "ret\",\"n\":1}",
            "a\u0001\u0002b",
            "web-1  | {\"a\":\"cut",
            "2024-03-01T09:00:00Z web1 shop: {\"a\":oops}",
            "x".repeat(300)
        };
    }

    @Test(dataProvider = "brokenLines")
    public void malformedJsonIsStillARejectAndCostsOnlyItself(String line) throws Exception {
        TestTable table = table("", ",'maxRecordBytes':200");
        Outcome file = Route.READER.ingest(table, "before\n{\"n\":1}\n" + line + "\n{\"n\":2}\nafter");
        assertEquals(
                file.rows().stream().map(table.plan()::restore).toList(),
                List.of("before", "{\"n\":1}", "{\"n\":2}", "after"));
        assertEquals(file.rejects().size(), 1);
        assertTrue(Route.DECODER.ingest(table, line).rows().stream()
                .map(table.plan()::restore)
                .allMatch("{\"a\":1}"::equals));
    }

    @DataProvider
    Object[][] secrets() {
        return new Object[][] {
            {"login failed, password=hunter for ann", "login failed, password [the rest may hold a dropped value]"},
            {"mail to ann@example.com", "mail to [redacted]"},
            {"user=bob&password=hunter", "user=\"bob&password [the rest may hold a dropped value]\""},
            {"m=1 m=\"password: hunter\"", "m=1 m=\"password [the rest may hold a dropped value]\""},
            {"body=\"{\\\"password\\\":\\\"hunter\\\"}\"", "body=\"{\\\"password\\\":null}\""},
            {"web | password=hunter n=1", "web | n=1"},
            {"x \u001b[36mpassword\u001b[0m=hunter", "x \u001b[36mpassword [the rest may hold a dropped value]"},
            {"paid \u001b[1m4111111111111111\u001b[0m", "paid \u001b[1m[redacted]\u001b[0m"},
            {"card=4111111111111111 n=1", "card=[redacted] n=1"},
            {"user=ann@example.com password=hunter n=1", "user=[redacted] n=1"},
            {"password=\"hunter two\"", "{}"},
            {"web | {\"password\":\"hunter\",\"n\":1}", "web | {\"n\":1}"},
            {"password: hunter {\"n\":1}", "password [the rest may hold a dropped value] {\"n\":1}"},
            {"{\"message\":\"password: wrong\"}", "{\"message\":\"password: wrong\"}"},
        };
    }

    @Test(dataProvider = "secrets")
    public void rulesHoldAtIngestionAndInARewrite(String line, String restored) throws Exception {
        ConformPlan plan = table(COLUMNS, SECRETS).plan();
        GenericRow stored =
                Route.DECODER.ingest(table(COLUMNS, ""), line).rows().get(0);
        RowRewriter rewriter = new RowRewriter(plan.roles());
        RowRewriter.Result rewritten = rewriter.rewrite(stored, true);
        assertEquals(rewriter.digestOf(rewritten.row()), rewritten.digest());
        assertEquals(new SecretFinder(plan).rulesBrokenBy(stored).isEmpty(), line.equals(restored));
        for (GenericRow row : List.of(
                Route.DECODER.ingest(table(COLUMNS, SECRETS), line).rows().get(0), rewritten.row())) {
            assertEquals(plan.restore(row), restored);
            assertEquals(new SecretFinder(plan).rulesBrokenBy(row), List.of());
            assertFalse(row.toString().matches("(?s).*(hunter|ann@|4111).*"), row.toString());
        }
    }

    @Test
    public void withoutShapesALineRestoresAsItsFieldsAndALaterRuleStillReachesIt() throws Exception {
        String options = "{'columns':{},'config':{'textLines':true";
        TestTable before = TestTable.of(options + "}}");
        GenericRow stored =
                Route.DECODER.ingest(before, "my password=hunter").rows().get(0);
        assertEquals(before.plan().restore(stored), "{\"message\":\"my password=hunter\"}");
        ConformPlan after = TestTable.of(options + SECRETS + "}}").plan();
        assertEquals(
                after.restore(
                        new RowRewriter(after.roles()).rewrite(stored, true).row()),
                "{\"message\":\"my password [the rest may hold a dropped value]\"}");
    }

    @Test
    public void aStoredRejectIsReplayed() throws Exception {
        TestTable before = TestTable.of("{'columns':{'rejectedRecord':'JSON'}}");
        GenericRow reject =
                Route.DECODER.ingest(before, "level=info n=1").rows().get(0);
        ConformPlan after = table("'rejectedRecord':'JSON'", "").plan();
        assertEquals(
                after.restore(
                        new RowRewriter(after.roles()).rewrite(reject, true).row()),
                "level=info n=1");
    }

    @Test
    public void aMessageOfSeveralLinesIsOneRecord() throws Exception {
        TestTable table = table("", "");
        String trace = "a=1\n\tat Main.run";
        assertEquals(
                table.plan()
                        .restore(Iterables.getOnlyElement(
                                Route.DECODER.ingest(table, trace).rows())),
                trace);
    }

    @Test
    public void anyLineComesBackOrIsRejected() throws Exception {
        Random random = new Random(1);
        List<String> pieces = List.of(
                "a", "b.c", "=", "=", " ", "\"", "\\", "1", ".0", "{\"", "\":1}", ":", "|", "\u00e9", "[", "]",
                "message");
        ConformPlan plan = table(COLUMNS, "").plan();
        Conformer conformer = plan.newConformer();
        int lines = 0;
        for (int i = 0; i < 20_000; i++) {
            byte[] line = ("a"
                            + random.ints(random.nextInt(8), 0, pieces.size())
                                    .mapToObj(pieces::get)
                                    .collect(Collectors.joining()))
                    .getBytes(UTF_8);
            try {
                String restored = plan.restore(conformer.conform(line, 0, line.length, new GenericRow()));
                // Pairs lose only the spaces around them.
                assertEquals(StringUtils.normalizeSpace(restored), StringUtils.normalizeSpace(new String(line, UTF_8)));
                lines++;
            } catch (RejectedRecordException e) {
                assertTrue(new String(line, UTF_8).contains("\""), new String(line, UTF_8));
            }
        }
        assertTrue(lines > 15_000);
    }

    @Test
    public void aCarriageReturnEndsALineOnlyInAFileThatHasShownNoLineFeed() throws Exception {
        TestTable table = table(COLUMNS, "");
        List<String> lines = List.of("started", "{\"level\":\"info\"}", "level=warn ms=3");
        for (String ending : List.of("\r", "\r\n", "\n")) {
            assertEquals(restoredLines(table, String.join(ending, lines) + ending), lines);
        }
        assertEquals(restoredLines(table, "copying\n10%\r20%\n"), List.of("copying", "10%\r20%"));
    }

    private static List<String> restoredLines(TestTable table, String file) throws Exception {
        return Route.READER.ingest(table, file).rows().stream()
                .map(table.plan()::restore)
                .toList();
    }
}
