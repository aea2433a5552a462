package io.pinotconform.engine;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.testng.Assert.assertEquals;
import static org.testng.Assert.assertTrue;

import io.pinotconform.testing.Json;
import io.pinotconform.testing.TestTable;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.pinot.spi.data.readers.GenericRow;
import org.testng.annotations.DataProvider;
import org.testng.annotations.Test;

/** No call of a conformer is thrown off by another call that comes in between. */
public class CallOrderTest {
    @Test
    public void twoStreamsAndAMessageKeepTheirOwnRecords() throws IOException {
        ConformPlan plan = TestTable.of("{'columns':{'n':'INT'}}").plan();
        Conformer conformer = plan.newConformer();
        try (RecordStream first = conformer.read(new ByteArrayInputStream(utf8("{'n':1,'a':1}")));
                RecordStream second = conformer.read(new ByteArrayInputStream(utf8(" { 'b':2,'n':2}")))) {
            assertTrue(first.hasNext() && second.hasNext());
            assertEquals(plan.restore(conform(conformer, "{'n':3}")), Json.text("{'n':3}"));
            assertEquals(plan.restore(first.next(new GenericRow())), Json.text("{'a':1,'n':1}"));
            assertEquals(plan.restore(second.next(new GenericRow())), Json.text("{'b':2,'n':2}"));
        }
    }

    @DataProvider
    Object[] lengths() {
        return new Object[] {1, 300_000};
    }

    @Test(dataProvider = "lengths")
    public void aRecordIsExplainedAfreshEachTime(int length) throws IOException {
        Conformer conformer = TestTable.of(
                        "{'columns':{'__mergedTextIndex':'STRING[]'},'config':{'fieldPathsToDrop':['secret']}}")
                .plan()
                .newConformer();
        conform(conformer, "{'secret':1,'text':'" + "a ".repeat(length) + "'}");
        for (int i = 0; i < 2; i++) {
            assertEquals(
                    conformer.explain().stream()
                            .map(placement -> placement.path() + " " + placement.reason())
                            .toList(),
                    List.of("secret matches fieldPathsToDrop", "text has no column"));
        }
    }

    @Test
    public void theListenerHearsADeepRecordOnTheCallersThread() throws IOException {
        List<Thread> threads = new ArrayList<>();
        Conformer conformer = TestTable.of("{'columns':{}}").plan().newConformer(new ConformListener() {
            @Override
            public void conformed(int indexableBytes, int unindexableBytes) {
                threads.add(Thread.currentThread());
            }
        });
        conform(conformer, "{'a':".repeat(300) + "1" + "}".repeat(300));
        assertEquals(threads, List.of(Thread.currentThread()));
    }

    private static GenericRow conform(Conformer conformer, String record) {
        byte[] bytes = utf8(record);
        return conformer.conform(bytes, 0, bytes.length, new GenericRow());
    }

    private static byte[] utf8(String singleQuoted) {
        return Json.text(singleQuoted).getBytes(UTF_8);
    }
}
