package io.pinotconform.engine;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.testng.Assert.assertEquals;
import static org.testng.Assert.assertFalse;
import static org.testng.Assert.expectThrows;

import com.fasterxml.jackson.databind.JsonNode;
import io.pinotconform.testing.Json;
import io.pinotconform.testing.TestTable;
import java.io.IOException;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.pinot.spi.data.readers.GenericRow;
import org.testng.annotations.DataProvider;
import org.testng.annotations.Test;

/** Drop patterns hold inside the strings at a path to parse, and inside a reject's text. */
public class SecretsInTextTest {
    private static final String REST = " [the rest may hold a dropped value]";
    private static final String START = "[the start may hold a dropped value]";

    private static ConformPlan plan(String drop, String more) throws IOException {
        return TestTable.of("{'columns':{},'config':{'fieldPathsToParse':['log'],'fieldPathsToDrop':['" + drop + "']"
                        + more + "}}")
                .plan();
    }

    /** The value that is stored for {@code log}: a string's text, or else its JSON. */
    private static String stored(ConformPlan plan, Object log, AtomicInteger cuts) {
        byte[] json = Json.write(Map.of("log", log)).getBytes(UTF_8);
        Conformer conformer = plan.newConformer(new ConformListener() {
            @Override
            public void cutString() {
                cuts.incrementAndGet();
            }
        });
        JsonNode value = Json.parse(plan.restore(conformer.conform(json, 0, json.length, new GenericRow())))
                .path("log");
        return value.isTextual() ? value.asText() : value.toString();
    }

    @DataProvider
    Object[][] strings() {
        return new Object[][] {
            {"['x',{'password':'S','a':1}]\n", "['x',{'password':null,'a':1}]\n"},
            {"'{\\'password\\':\\'S\\',\\'a\\':1}'", "'{\\'password\\':null,\\'a\\':1}'"},
            {"{'body':'{\\'password\\':\\'S\\'}'}", "{'body':'{\\'password\\':null}'}"},
            {"{'body':['x password=S']}", "{'body':['x password" + REST + "']}"},
            {"{'a':1,'password':'S','msg':'cut he", "{'a':1,'password" + REST},
            {"INFO {'password' : 'S'}\n", "INFO {'password" + REST + "\n"},
            {"{'password':'S','v':NaN}", "{'password" + REST},
            {"{'a':1}\n{'password':'S'}", "{'a':1}\n{'password" + REST},
            {"\uFEFF{'password':'S'}", "\uFEFF{'password" + REST},
            {"{'pass\\" + "u0077ord':'S'", "{'pass\\" + "u0077ord" + REST},
            {"{'password.hash':'S'", "{'password" + REST},
            {"{'password' 'S'}", "{'password" + REST},
            {"{'auth.password S}", "{'auth.password" + REST},
            {"{password: S}", "{password" + REST},
            {"\\x22password\\x22:\\x22S", "\\x22password" + REST},
            {"q=%7B%22password%22%3A%22S", "q=%7B%22password" + REST},
            {"&quot;password&quot;:S", "&quot;password" + REST},
            {"GET /?user=a&password=S", "GET /?user=a&password" + REST},
            {"line\\npassword=S", "line\\npassword" + REST},
            {"  'password': 'S',", "  'password" + REST},
            {"S','n':1}\n", START + ",'n':1}\n"},
            {"word':'S'}\n", START + "}\n"},
            {"'S','password':'S'}", START + ",'password" + REST},
        };
    }

    @Test(dataProvider = "strings")
    public void hidesTheValue(String written, String expected) throws IOException {
        ConformPlan plan = plan("**.password", "");
        AtomicInteger cuts = new AtomicInteger();
        assertEquals(stored(plan, Json.text(written), cuts), Json.text(expected));
        assertEquals(cuts.get(), expected.contains("dropped value") ? 1 : 0);
        assertEquals(stored(plan, Json.text(expected), cuts), Json.text(expected));
        assertEquals(cuts.get(), expected.contains("dropped value") ? 1 : 0, "A second pass cuts nothing");
    }

    @DataProvider
    Object[] prose() {
        return new Object[] {
            "the password was wrong",
            "Wrong password. Reason: typo",
            "password reset at 10:00",
            "field 'password' is required: try again",
            "user, password and host are set",
            "{'msg':'wrong password','cut",
            "{'old_password':1,'passwords':2",
            "said 'hi', 'attempt': 3",
            "  'last': 1}",
            "}"
        };
    }

    @Test(dataProvider = "prose")
    public void keepsProse(String text) throws IOException {
        ConformPlan plan = plan("**.password", "");
        assertEquals(stored(plan, Json.text(text), new AtomicInteger()), Json.text(text));
        assertEquals(rejectText(plan, Json.text(text)), Json.text(text));
    }

    @DataProvider
    Object[][] patterns() {
        return new Object[][] {
            {"log.auth.token", "x {'auth':{'token':'S'}}", "x {'auth':{'token" + REST},
            {"log.auth.*", "x {'auth':{'token':'S'}}", "x {'auth" + REST},
            {"log.*", "x {'a':'S'}", "x {'a" + REST},
            {"other.token", "x {'token':'S'}", "x {'token':'S'}"},
            {"log.token", "[{'a':{'token':1},'token':2}]", "[{'a':{'token':1},'token':null}]"},
            {"**.pâß", "x {'p\\" + "u00e2ß':'S'}", "x {'p\\" + "u00e2ß" + REST},
        };
    }

    @Test(dataProvider = "patterns")
    public void followsThePattern(String pattern, String written, String expected) throws IOException {
        assertEquals(stored(plan(pattern, ""), Json.text(written), new AtomicInteger()), Json.text(expected));
    }

    @Test
    public void findsAPairInAString() throws IOException {
        ConformPlan plan = plan("**.password", ",'keyValueArrays':['**.h']");
        assertEquals(
                stored(plan, Json.text("[{'h':[{'value':'S','key':'password'}]}]"), new AtomicInteger()),
                Json.text("[{'h':[{'value':null,'key':'password'}]}]"));
    }

    @Test
    public void guardsStringsInAnObjectThatWasNeverAString() throws IOException {
        assertEquals(
                stored(plan("**.password", ""), Map.of("body", "password=S"), new AtomicInteger()),
                Json.text("{'body':'password" + REST + "'}"));
    }

    @Test
    public void leaksNothingWhereverALineIsSplit() throws IOException {
        ConformPlan plan = plan("**.password", "");
        String line = Json.text("{'level':'error','password':'QQQQQQ','msg':'done'}\n");
        for (int at = 1; at < line.length(); at++) {
            for (String piece : new String[] {line.substring(0, at), line.substring(at)}) {
                assertFalse(stored(plan, piece, new AtomicInteger()).contains("Q"), piece);
            }
        }
    }

    @Test
    public void holdsAtAnyDepthOfEncoding() throws IOException {
        ConformPlan plan = plan("**.password", "");
        ConformPlan dropsOnly = TestTable.of("{'columns':{},'config':{'fieldPathsToDrop':['**.password']}}")
                .plan();
        String text = Json.text("{'password':'QQQ'}");
        for (int i = 0; i < 10; i++) {
            text = Json.write(text);
            assertFalse(stored(plan, text, new AtomicInteger()).contains("Q"), text);
            assertFalse(rejectText(dropsOnly, text).contains("Q"), text);
            assertFalse(rejectText(dropsOnly, "[[" + text + "]]").contains("Q"), text);
        }
    }

    private static String rejectText(ConformPlan plan, String message) {
        byte[] bytes = message.getBytes(UTF_8);
        StringBuilder texts = new StringBuilder();
        Conformer conformer = plan.newConformer(new ConformListener() {
            @Override
            public void rejected(Reject reject) {
                texts.append(reject.text());
            }
        });
        expectThrows(RejectedRecordException.class, () -> conformer.conform(bytes, 0, bytes.length, new GenericRow()));
        return texts.toString();
    }
}
