package io.pinotconform.benchmarks;

import static org.testng.Assert.assertEquals;
import static org.testng.Assert.assertFalse;

import java.util.ArrayList;
import java.util.List;
import org.testng.annotations.DataProvider;
import org.testng.annotations.Test;

/** The comparison is fair only if the sides give the same rows. Nothing is timed here. */
public class EnvelopeBenchmarkTest {
    @DataProvider
    Object[] envelopes() {
        return Envelope.values();
    }

    @Test(dataProvider = "envelopes")
    public void theSidesGiveTheSameRows(Envelope envelope) throws Exception {
        List<List<Object>> ours = new ArrayList<>();
        EnvelopeBenchmark.feed(envelope, true).forEachRow(row -> {
            assertFalse(envelope.columns().stream().anyMatch(row::isNullValue));
            ours.add(envelope.columns().stream().map(row::getValue).toList());
        });
        List<List<Object>> theirs = new ArrayList<>();
        EnvelopeBenchmark.feed(envelope, false)
                .forEachRow(row -> theirs.add(envelope.columns().stream()
                        .map(envelope::unnested)
                        .map(row::getValue)
                        .toList()));
        assertEquals(ours.size(), Envelope.RECORDS);
        assertEquals(ours, theirs);
    }
}
