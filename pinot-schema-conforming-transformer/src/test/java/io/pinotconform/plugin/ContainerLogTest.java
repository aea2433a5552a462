package io.pinotconform.plugin;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.testng.Assert.assertEquals;
import static org.testng.Assert.assertTrue;

import com.fasterxml.jackson.databind.node.TextNode;
import io.pinotconform.engine.ConformPlan;
import io.pinotconform.engine.RecordStream;
import io.pinotconform.engine.internal.inspect.JsonRecords;
import io.pinotconform.testing.Segments;
import io.pinotconform.testing.TestTable;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import org.apache.pinot.spi.data.readers.GenericRow;
import org.testng.annotations.DataProvider;
import org.testng.annotations.Test;

/** The long lines of Docker and CRI in files. In a file's text each char is a byte. */
public class ContainerLogTest {
    private static final String FULL = "x".repeat(16384);
    private static final String SECRETS = "'fieldPathsToParse':['log'],'fieldPathsToDrop':['**.pw']";

    private static String line(String log, String stream, int time) {
        return "{\"log\":" + TextNode.valueOf(log) + ",\"stream\":\"" + stream + "\",\"time\":\"" + time + "\"}\n";
    }

    private static String out(String log, int time) {
        return line(log, "stdout", time);
    }

    private static String with(String field, String line) {
        return line.replace(",\"time\"", "," + field.replace('\'', '"') + ",\"time\"");
    }

    private static TestTable table(String options) throws IOException {
        return TestTable.of("{'columns':{},'config':{" + options + "}}");
    }

    /** Each record, or the reason for its reject, on a line. */
    private static String read(String options, String file, List<Long> lines) throws IOException {
        StringBuilder records = new StringBuilder();
        JsonRecords.Handler<String> handler = new JsonRecords.Handler<>() {
            @Override
            public String record(long line, byte[] json) {
                lines.add(line);
                return new String(json, ISO_8859_1);
            }

            @Override
            public String rejected(long line, String reason, String message, String text, boolean isNotUtf8) {
                lines.add(line);
                return reason;
            }

            @Override
            public String cutOff(long line) {
                return rejected(line, "CUT_OFF", "", "", false);
            }

            @Override
            public String notUtf8(long line, String sentence) {
                throw new AssertionError(sentence);
            }
        };
        try (JsonRecords found = new JsonRecords(
                new ByteArrayInputStream(file.getBytes(ISO_8859_1)),
                table(options).plan().roles().config())) {
            for (String each = found.next(handler); each != null; each = found.next(handler)) {
                records.append(each).append('\n');
            }
        }
        return records.toString();
    }

    private static String read(String options, String file) throws IOException {
        return read(options, file, new ArrayList<>());
    }

    @DataProvider
    Object[][] split() {
        String attrs = "'attrs':{'tag':'a'}";
        String cut = FULL.substring(1);
        String lost = new String("\ufffd".getBytes(StandardCharsets.UTF_8), ISO_8859_1);
        return new Object[][] {
            {out(FULL, 1) + out(FULL, 2) + out("\n", 3), out(FULL + FULL + "\n", 1)},
            {out("\"".repeat(16384), 1) + out("a\n", 1).replace("\n", "\r\n"), out("\"".repeat(16384) + "a\n", 1)},
            {with(attrs, out(FULL, 1)) + with(attrs, out("a\n", 1)), with(attrs, out(FULL + "a\n", 1))},
            // The file or the container ends first.
            {out(FULL, 1) + out(FULL, 1).strip(), out(FULL + FULL, 1)},
            {out(FULL, 1) + out("a", 1) + out("b\n", 2), out(FULL + "a", 1) + out("b\n", 2)},
            {out(FULL, 1) + "{\"log\":\"a", out(FULL, 1) + "CUT_OFF\n"},
            // A character at the cut: replaced as Docker does, cut between its bytes, and moved to the next piece.
            {out(cut + lost, 1) + out(lost + "\n", 1), out(cut + lost + lost + "\n", 1)},
            {out(cut + "Ã", 1) + out("©\n", 1), out(cut + "Ã©\n", 1)},
            {out(cut, 1) + out("Ã©\n", 1), out(cut + "Ã©\n", 1)},
        };
    }

    @Test(dataProvider = "split")
    public void piecesAreJoined(String file, String expected) throws IOException {
        assertEquals(read("", file).replace(FULL, "#"), expected.replace(FULL, "#"));
    }

    @Test
    public void eachStreamHasItsOwnPiecesAndLineNumbersHold() throws IOException {
        List<Long> lines = new ArrayList<>();
        String file = out(FULL, 1) + line(FULL, "stderr", 2) + "stray\n" + line("e\n", "stderr", 2) + out("o\n", 1);
        assertEquals(
                read("", file + out("z\n", 3), lines),
                "BROKEN_JSON\n" + line(FULL + "e\n", "stderr", 2) + out(FULL + "o\n", 1) + out("z\n", 3));
        assertEquals(lines, List.of(3L, 4L, 5L, 6L));
    }

    @DataProvider
    Object[] lookAlikes() {
        return new Object[] {
            out("a}", 1) + out("b", 1) + out("c\n", 1),
            out(FULL, 1) + out(FULL, 2) + out("a", 3) + out(FULL, 4),
            out(FULL + "x", 1) + out("a\n", 1),
            out(FULL.repeat(40), 1) + out("a\n", 1),
            with("'kubernetes':{}", out(FULL, 1)) + with("'kubernetes':{}", out("a\n", 1)),
            line(FULL, "audit", 1) + line("a\n", "audit", 1),
            with("'attrs':{'tag':'a'}", out(FULL, 1)) + with("'attrs':{'tag':'b'}", out("a\n", 1)),
            out("{\"m\":\":}\"}\n", 1) + line("User{name=\"a\"}\n", "stderr", 1) + out("\"a\":1}\n", 2),
        };
    }

    @Test(dataProvider = "lookAlikes")
    public void otherRecordsStayAsTheyAre(String file) throws IOException {
        assertEquals(read("", file), file);
        assertEquals(read(SECRETS, file), file);
    }

    /** A load writes the records that it has counted to a file, and builds its segment from that. */
    @Test
    public void recordsThatWereFoundBeforeAreNotJoinedAgain() throws IOException {
        byte[] file = (out(FULL, 1) + out("a\n", 2)).getBytes(ISO_8859_1);
        ConformPlan plan = table("").plan().withoutSplitting();
        try (RecordStream stream = plan.newConformer().read(new ByteArrayInputStream(file))) {
            assertEquals(
                    plan.restore(stream.next(new GenericRow())), out(FULL, 1).strip());
            assertTrue(stream.hasNext());
        }
    }

    @Test
    public void aLinePastTheLimitCostsOnlyItself() throws IOException {
        String end = out("a\n", 1) + out("b\n", 2);
        assertEquals(read("'maxRecordBytes':20000", out(FULL, 1).repeat(2) + end), "TOO_LARGE\n" + out("b\n", 2));
        assertEquals(read("", out(FULL, 1).repeat(1100) + end), "TOO_LARGE\n" + out("b\n", 2));
    }

    @Test
    public void theRestOfAnObjectFromAnotherFileIsLeftOutOnlyIfItMayHoldASecret() throws IOException {
        String file = line("e\n", "stderr", 1) + out("ush\",\"m\":\"{\"}\n", 1);
        assertEquals(read("'fieldPathsToParse':['log']", file), file);
        assertEquals(read(SECRETS, file), line("e\n", "stderr", 1) + out("[redacted]", 1));
        assertTrue(read(SECRETS, "2024-03-01T09:00:00Z stdout F ush\"}\n").startsWith("{\"log\":\"[redacted]\","));
    }

    @Test
    public void aBatchJobStoresNoSecretOfEitherFormat() throws Exception {
        String json = "{\"m\":\"" + FULL.substring(13) + "\",\"pw\":\"hush\"}";
        String first = json.substring(0, 16384);
        String rest = json.substring(16384);
        TestTable table = table(SECRETS);
        for (String file : List.of(
                out(first, 1) + out(rest + "\n", 1),
                "2024-03-01T09:00:00Z stdout P " + first + "\n2024-03-01T09:00:01Z stdout F " + rest + "\n")) {
            List<String> records = Segments.store(table, file).rows().stream()
                    .map(table.plan()::restore)
                    .toList();
            assertEquals(records.size(), 1);
            assertTrue(records.get(0).contains("\"log\":{\"m\":\"" + FULL.substring(13) + "\"}"));
        }
    }
}
