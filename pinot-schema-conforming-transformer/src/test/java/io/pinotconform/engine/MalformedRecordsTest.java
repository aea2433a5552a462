package io.pinotconform.engine;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.testng.Assert.assertEquals;
import static org.testng.Assert.assertFalse;
import static org.testng.Assert.assertTrue;

import com.google.common.io.Resources;
import io.pinotconform.testing.Json;
import io.pinotconform.testing.TestTable;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.pinot.spi.data.readers.GenericRow;
import org.testng.annotations.BeforeClass;
import org.testng.annotations.DataProvider;
import org.testng.annotations.Test;

/** A bad record costs only itself, none of its pieces becomes a row, and its dropped values stay dropped. */
public class MalformedRecordsTest {
    private static final String SECRET = "SEKRET";
    private static final String PRETTY = """
            {
              'message': 'line1 line2',
              'auth': [
                {'token': 'SEKRET'},
                {
                  'token': 'SEKRET'
                },
                {'token': 'SEKRET'}
              ],
              'n': 1
            }""";

    private Conformer _conformer;

    @BeforeClass
    void start() throws IOException {
        _conformer = conformer("'fieldPathsToDrop':['auth.token'],'maxRecordBytes':5000");
    }

    @Test
    public void aLineBreakInAStringGivesOneReject() throws IOException {
        assertEquals(readFile(resource("fragment.json")), "BROKEN_JSON");
    }

    @Test
    public void aStrayQuoteCostsOneElement() throws IOException {
        String expected = IntStream.range(0, 50)
                .mapToObj(i -> i == 1 ? "BROKEN_JSON" : String.valueOf(i))
                .collect(Collectors.joining(" "));
        String file = resource("stray-quote.json");
        for (String layout : List.of(file, file.replace("\n", ""), file.replace("\n", "\r\n  "))) {
            assertEquals(readFile(layout), expected);
            assertEquals(readMessage(layout), expected);
        }
    }

    @DataProvider
    Object[][] damage() {
        return new Object[][] {
            {"line1 ", "line1\n"},
            {"line1 ", "line1\n\nat x\n[INFO] y\n"},
            {"line1 line2',\n ", "line1\nline2',"},
            {"{\n  'message': 'line1 ", "{'message': 'line1\nplain\n"},
            {"line1 ", "5' "},
            {"line2'", "line2"},
            {"'auth'", "'auth"},
            {"'auth':", "'auth'"},
            {"line2',", "line2'"},
            {"'line1 line2'", "oops"},
            {"'line1 line2',", "1},"},
            {"'n': 1", "'n': 1,"},
            {"'n': 1", "'n': NaN"},
            {"line1", "x".repeat(5000)},
            {"'line1 line2'", "[".repeat(1500) + "]".repeat(1500)}
        };
    }

    @Test(dataProvider = "damage")
    public void aDamagedRecordOverSeveralLinesIsOneReject(String intact, String damaged) throws IOException {
        for (String record : layouts(PRETTY.replace(intact, damaged))) {
            String good = "{'i':1}\n%s\n{\n'i':2\n}\n{'i':3}";
            assertEquals(readFile(Json.text(good.formatted(record))).replaceAll("[A-Z_]+", "X"), "1 X 2 3", record);
            String array = Json.text("[\n{'i':1},\n%s,\n{\n'i':2\n},\n{'i':3}\n]".formatted(record));
            assertEquals(readFile(array).replaceAll("[A-Z_]+", "X"), "1 X 2 3", record);
            assertEquals(readMessage(array).replaceAll("[A-Z_]+", "X"), "1 X 2 3", record);
        }
    }

    @Test
    public void aRecordCutAnywhereGivesNoRow() throws IOException {
        for (String record : layouts(PRETTY)) {
            for (int length = 1; length < record.length(); length++) {
                String cut = record.substring(0, length);
                assertEquals(readFile(Json.text("{'i':1}\n" + cut)).replaceAll("[A-Z_]+", "X"), "1 X", cut);
            }
        }
    }

    @Test
    public void theRecordAfterACutIndentedOneIsRead() throws IOException {
        for (int length = 1; length < PRETTY.length(); length++) {
            String cut = PRETTY.substring(0, length);
            assertEquals(readFile(Json.text(cut + "\n{\n  'i': 1\n}\n{\n  'i': 2\n}")), "BROKEN_JSON 1 2", cut);
        }
    }

    @DataProvider
    Object[][] files() {
        return new Object[][] {
            {"{'m':oops,'auth':[\n{'token':'SEKRET'}\n]}\n{'i':1}", "BROKEN_JSON 1"},
            {"{'m':oops,'auth':\n{'token':'SEKRET'}\n,'n':1}\n{'i':1}", "BROKEN_JSON 1"},
            {"{'auth':[\n  {'token':'SEKRET'}", "CUT_OFF"},
            {"'auth': [\n{'token':'SEKRET'}\n]\n{'i':1}", "NOT_AN_OBJECT 1"},
            {"{'m':'cut\nplain text\n{'m':[\n{'m':[\n{'i':1}\n{'i':2}", "BROKEN_JSON ".repeat(4) + "1 2"},
            {"[{'m':'lost},\n {'i':1},\n {'m':'lost}\n]", "BROKEN_JSON 1 BROKEN_JSON"},
            {"[{'m':'{'a':1}','auth':[{'token':'SEKRET'},{'token':'SEKRET'}]},{'i':1}]", "BROKEN_JSON 1"}
        };
    }

    @Test(dataProvider = "files")
    public void piecesStayWithTheirRecord(String file, String expected) throws IOException {
        assertEquals(readFile(Json.text(file)), expected);
    }

    @DataProvider
    Object[][] pastALimit() {
        return new Object[][] {
            {"{'m':'" + "x".repeat(5000) + "'}", "TOO_LARGE"},
            {"{'m':" + "[".repeat(500) + "]".repeat(500) + "}", "TOO_DEEP"},
            {"{'m':" + "[".repeat(2000) + "'}]\\''" + "]".repeat(2000) + "}", "TOO_DEEP"}
        };
    }

    @Test(dataProvider = "pastALimit")
    public void aRecordPastALimitCostsOnlyItselfInAMessage(String record, String reason) {
        assertEquals(readMessage(Json.text(record + "\n{'i':1}{'i':2}")), reason + " 1 2");
        assertEquals(readMessage(Json.text("{'i':1}" + record + "{'i':2}")), "1 " + reason + " 2");
        assertEquals(readMessage(Json.text(record)), reason);
    }

    /** The drop pattern, a malformed message, and what is kept of it before the mark, if it is cut. */
    @DataProvider
    Object[][] mentions() {
        return new Object[][] {
            {"auth.token", "{'a':oops,'auth':{'token':'SEKRET'}}", "{'a':oops,'auth':{'token"},
            {"auth.token", "{'auth.t\\u006Fken':'SEKRET'", "{'auth.t\\u006Fken"},
            {"auth.token", "login token=SEKRET", "login token"},
            {"auth.*", "{'auth':{'a':oops,'b':'SEKRET'}}", "{'auth"},
            {"**.clé", "{'é':oops,'cl\\u00e9':'SEKRET'}", "{'é':oops,'cl\\u00e9"},
            {"**.clé", "{'é':oops,'clé':'SEKRET'}", "{'é':oops,'clé"},
            {"auth.token", "{'tokens':oops,'mytoken':1}", null}
        };
    }

    @Test(dataProvider = "mentions")
    public void malformedTextIsCutWhereItNamesADroppedKey(String pattern, String message, String kept)
            throws IOException {
        byte[] bytes = Json.text(message).getBytes(UTF_8);
        GenericRow row =
                conformer("'fieldPathsToDrop':['" + pattern + "']").conform(bytes, 0, bytes.length, new GenericRow());
        assertEquals(
                Json.parse(row.getValue("rejectedRecord").toString())
                        .get("text")
                        .asText(),
                Json.text(kept == null ? message : kept + " [the rest may hold a dropped value]"));
    }

    private static List<String> layouts(String pretty) {
        String flat = pretty.replace("  ", "");
        return List.of(pretty, flat, pretty.replace("  ", "\t").replace("\n", "\r\n"), flat.replace("\n", "\r\n"));
    }

    private static Conformer conformer(String config) throws IOException {
        return TestTable.of("{'columns':{'i':'INT','rejectedRecord':'JSON'},'config':{" + config + "}}")
                .plan()
                .newConformer();
    }

    static String resource(String name) throws IOException {
        return Resources.toString(Resources.getResource("records/" + name), UTF_8);
    }

    private String readFile(String file) throws IOException {
        List<GenericRow> rows = new ArrayList<>();
        try (RecordStream records = _conformer.read(new ByteArrayInputStream(file.getBytes(UTF_8)))) {
            while (records.hasNext()) {
                rows.add(records.next(new GenericRow()));
            }
        }
        return describe(rows);
    }

    private String readMessage(String message) {
        byte[] bytes = message.getBytes(UTF_8);
        GenericRow row = _conformer.conform(bytes, 0, bytes.length, new GenericRow());
        Object several = row.getValue(GenericRow.MULTIPLE_RECORDS_KEY);
        return describe(several == null ? List.of(row) : (Collection<?>) several);
    }

    /** Each row's number, or its reason if it is a reject. */
    private static String describe(Collection<?> rows) {
        List<String> words = new ArrayList<>();
        for (Object each : rows) {
            GenericRow row = (GenericRow) each;
            String all = row.getFieldToValueMap().toString();
            assertFalse(all.contains(SECRET), all);
            Object reject = row.getValue("rejectedRecord");
            assertTrue(reject != null || row.getValue("i") != null, "A piece became a row: " + all);
            words.add(
                    reject == null
                            ? row.getValue("i").toString()
                            : Json.parse(reject.toString()).get("reason").asText());
        }
        return String.join(" ", words);
    }
}
