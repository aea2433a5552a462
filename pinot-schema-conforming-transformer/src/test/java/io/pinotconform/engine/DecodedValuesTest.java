package io.pinotconform.engine;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.testng.Assert.assertEquals;
import static org.testng.Assert.assertTrue;

import io.pinotconform.testing.Json;
import io.pinotconform.testing.Records;
import io.pinotconform.testing.TestTable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.sql.Timestamp;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.apache.pinot.spi.data.readers.GenericRow;
import org.apache.pinot.spi.utils.ByteArray;
import org.apache.pinot.spi.utils.JsonUtils;
import org.testng.annotations.DataProvider;
import org.testng.annotations.Test;

/** What another decoder or reader gives and JSON has no form for: bytes and times. */
public class DecodedValuesTest {
    /** Avro's decimal 12.50. */
    private static final byte[] DECIMAL = {0x04, (byte) 0xE2};

    private static final byte[] ONE = {1};
    private static final String MILLIS = "2024-03-01T09:00:06.192Z";
    private static final String MICROS = "2024-03-01T09:00:06.192345Z";
    private static final String NANOS = "2024-03-01T09:00:06.192345678Z";

    /** A type, a decoded value, and its JSON. */
    @DataProvider
    Object[][] misfitBytes() {
        return new Object[][] {
            {"INT", DECIMAL, "'04e2'"},
            {"LONG", ByteBuffer.wrap(DECIMAL), "'04e2'"},
            {"FLOAT", new ByteArray(DECIMAL), "'04e2'"},
            {"DOUBLE", DECIMAL, "'04e2'"},
            {"BIG_DECIMAL", DECIMAL, "'04e2'"},
            {"BOOLEAN", ONE, "'01'"},
            {"TIMESTAMP", DECIMAL, "'04e2'"},
            {"TIME LONG EPOCH|SECONDS", DECIMAL, "'04e2'"},
            {"TIME STRING SIMPLE_DATE_FORMAT|yyyyMMdd", new byte[] {0x20, 0x24, 3, 1}, "'20240301'"},
            {"INT[]", DECIMAL, "'04e2'"},
            {"DOUBLE[]", new Object[] {1, DECIMAL}, "[1,'04e2']"},
            {"TIMESTAMP[]", List.of(ONE), "['01']"},
            {"MAP DOUBLE", Map.of("k", DECIMAL), "{'k':'04e2'}"},
        };
    }

    @Test(dataProvider = "misfitBytes")
    public void bytesAreNoNumberBooleanOrTime(String type, Object value, String json) throws IOException {
        TestTable table = table(type);
        GenericRow row = conform(table, value, json);
        assertTrue(row.getValue("v") == null || row.isNullValue("v"), row.toString());
        assertEquals(row.getValue("indexableExtras").toString(), Json.text("{'v':" + json + "}"));
    }

    /** A type, a decoded value, its JSON, and the JSON of what the column reads. */
    @DataProvider
    Object[][] fittingValues() {
        return new Object[][] {
            {"BYTES", DECIMAL, "'04e2'", "'04e2'"},
            {"BYTES[]", List.of(DECIMAL), "['04e2']", "['04e2']"},
            {"STRING", DECIMAL, "'04e2'", "'04e2'"},
            {"INT", "04e2", "'04e2'", "400"},
            {"TIMESTAMP", time(MILLIS), "1709283606192", "1709283606192"},
            {"TIMESTAMP", time(MICROS), "'" + MICROS + "'", "1709283606192"},
            {"TIMESTAMP", time("1969-12-31T23:59:59.999999Z"), "'1969-12-31T23:59:59.999999Z'", "-1"},
            {"TIMESTAMP[]", List.of(time(NANOS), 1), "['" + NANOS + "',1]", "[1709283606192,1]"},
            {"LONG", time(MICROS), "'" + MICROS + "'", "1709283606192"},
            {"MAP LONG", Map.of("k", time(MICROS)), "{'k':'" + MICROS + "'}", "{'k':1709283606192}"},
            {"TIME LONG EPOCH|MICROSECONDS", time(MICROS), "'" + MICROS + "'", "1709283606192345"},
            {"TIME LONG EPOCH|MICROSECONDS", time(MILLIS), "1709283606192", "1709283606192000"},
            {"TIME LONG EPOCH|NANOSECONDS", time(NANOS), "'" + NANOS + "'", "1709283606192345678"},
            {"TIME INT EPOCH|SECONDS", time(MILLIS), "1709283606192", "1709283606"},
            {"STRING", time(NANOS), "'" + NANOS + "'", "'" + NANOS + "'"},
            {"JSON", time(NANOS), "'" + NANOS + "'", "'" + NANOS + "'"},
        };
    }

    @Test(dataProvider = "fittingValues")
    public void theColumnReadsTheValueAndTheRecordKeepsAllOfIt(String type, Object value, String json, String reading)
            throws IOException {
        TestTable table = table(type);
        GenericRow stored = table.newPipeline()
                .processRow(conform(table, value, json))
                .getTransformedRows()
                .get(0);
        assertEquals(Json.canonical(table.describe(stored).path("v")), Json.canonical(Json.of(reading)));
    }

    @Test
    public void textIsStillANumberWhereTheRowBeforeHadBytes() throws IOException {
        Conformer conformer = table("INT").plan().newConformer();
        conformer.conform(row(DECIMAL));
        byte[] message = Json.text("{'v':'04e2'}").getBytes(UTF_8);
        assertEquals(
                conformer.conform(message, 0, message.length, new GenericRow()).getValue("v"), 400);
        assertEquals(conformer.conform(row("04e2")).getValue("v"), 400);
    }

    private static Timestamp time(String iso) {
        return Timestamp.from(Instant.parse(iso));
    }

    private static GenericRow conform(TestTable table, Object value, String json) {
        ConformPlan plan = table.plan();
        GenericRow row = plan.newConformer().conform(row(value));
        Records.assertRestored(table, plan.restore(row), Json.of("{'v':" + json + "}"));
        return row;
    }

    private static GenericRow row(Object value) {
        GenericRow row = new GenericRow();
        row.putValue("v", value);
        return row;
    }

    private static TestTable table(String type) throws IOException {
        return new RandomTable(
                        List.of(new RandomTable.Column("v", "v", type, false)),
                        List.of(),
                        List.of(),
                        true,
                        "",
                        false,
                        JsonUtils.newObjectNode())
                .build();
    }
}
