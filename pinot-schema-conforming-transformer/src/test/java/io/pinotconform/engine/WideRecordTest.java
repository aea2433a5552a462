package io.pinotconform.engine;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.testng.Assert.assertEquals;

import io.pinotconform.testing.Json;
import io.pinotconform.testing.TestTable;
import java.io.IOException;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.pinot.spi.data.readers.GenericRow;
import org.testng.annotations.Test;

public class WideRecordTest {
    /** The outline of a record goes on in pages after 16,384 members, and each page holds 1,024. */
    @Test
    public void everyMemberIsPlacedHoweverManyThereAre() throws IOException {
        ConformPlan plan = TestTable.of("{'columns':{'n':'INT'},'config':{'fieldPathsToDrop':['**.pw']}}")
                .plan();
        Conformer conformer = plan.newConformer();
        for (int objects : new int[] {5460, 5461, 5462, 5803, 20_000, 1}) {
            String record = IntStream.range(0, objects)
                    .mapToObj(i -> "\"k" + i + "\":{\"pw\":0,\"v\":" + i + "},")
                    .collect(Collectors.joining("", "{", "\"n\":7}"));
            byte[] bytes = record.getBytes(UTF_8);
            GenericRow row = conformer.conform(bytes, 0, bytes.length, new GenericRow());
            assertEquals(row.getValue("n"), 7);
            assertEquals(Json.parse(plan.restore(row)), Json.parse(record.replace("\"pw\":0,", "")));
        }
    }
}
