package io.pinotconform.engine;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.testng.Assert.assertEquals;

import io.pinotconform.testing.Json;
import io.pinotconform.testing.TestTable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.apache.pinot.spi.data.readers.GenericRow;
import org.testng.annotations.Test;

public class IsolationTest {
    private static final int THREADS = 4;

    /** What a new conformer makes of each message is the measure for used ones, running side by side on one plan. */
    @Test
    public void nothingCarriesOverBetweenRecordsOrThreads() throws Exception {
        Random random = new Random(1);
        ExecutorService threads = Executors.newFixedThreadPool(THREADS);
        try {
            for (int round = 0; round < 10; round++) {
                ConformPlan plan =
                        TestTable.of(RandomTable.next(random).definition()).plan();
                List<byte[]> messages = new ArrayList<>();
                for (int i = 0; i < 1000; i++) {
                    byte[] bytes = RandomJson.record(random).toString().getBytes(UTF_8);
                    messages.add(i % 3 == 0 ? Arrays.copyOf(bytes, random.nextInt(bytes.length)) : bytes);
                }
                List<String> expected = messages.stream()
                        .map(message -> outcome(plan.newConformer(), message, new GenericRow()))
                        .toList();
                Callable<List<String>> reusing = () -> {
                    Conformer conformer = plan.newConformer();
                    GenericRow row = new GenericRow();
                    return messages.stream()
                            .map(message -> outcome(conformer, message, row))
                            .toList();
                };
                for (Future<List<String>> outcomes : threads.invokeAll(Collections.nCopies(THREADS, reusing))) {
                    assertEquals(outcomes.get(), expected);
                }
            }
        } finally {
            threads.shutdownNow();
        }
    }

    private static String outcome(Conformer conformer, byte[] message, GenericRow row) {
        try {
            GenericRow filled = conformer.conform(message, 0, message.length, row);
            return Json.write(new TreeMap<>(filled.getFieldToValueMap())) + new TreeSet<>(filled.getNullValueFields());
        } catch (RejectedRecordException e) {
            return e.getMessage();
        }
    }
}
