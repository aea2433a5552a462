package io.pinotconform.it.realtime;

import static org.testng.Assert.assertEquals;

import io.pinotconform.testing.Json;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.generic.GenericRecord;
import org.apache.avro.generic.GenericRecordBuilder;
import org.apache.avro.io.EncoderFactory;
import org.testng.annotations.DataProvider;
import org.testng.annotations.Test;

/** Avro messages through Kafka and the decoder's {@code delegate}, with one in ten mistyped or broken. */
public class AvroStreamTest extends KafkaTestBase {
    private static final org.apache.avro.Schema AVRO = new org.apache.avro.Schema.Parser()
            .parse(Json.text("{'type':'record','name':'Event','fields':[{'name':'ts','type':'long'},"
                    + "{'name':'level','type':['null','string']},"
                    + "{'name':'http','type':{'type':'record','name':'Http','fields':["
                    + "{'name':'status','type':['int','string']},{'name':'path','type':'string'}]}},"
                    + "{'name':'auth','type':{'type':'map','values':'string'}},"
                    + "{'name':'durationMs','type':'double'},"
                    + "{'name':'tags','type':{'type':'array','items':'string'}}]}"));

    @DataProvider
    public Object[][] rejectColumn() {
        return new Object[][] {{false}, {true}};
    }

    @Test(dataProvider = "rejectColumn")
    public void everyMessageIsARowOrAReject(boolean rejectColumn) throws Exception {
        List<byte[]> messages = new ArrayList<>();
        List<String> records = new ArrayList<>();
        for (int i = 0; i < 200; i++) {
            GenericRecord event = event(i);
            byte[] bytes = encode(event);
            if (i % 20 == 19) {
                messages.add(Arrays.copyOf(bytes, bytes.length - 3));
            } else {
                messages.add(bytes);
                records.add(event.toString());
            }
        }
        ExampleTable table = new ExampleTable()
                .column("__key", "STRING").stream("decoder.prop.delegate", StandInAvroDecoder.class.getName()).stream(
                        "decoder.prop.schema", AVRO.toString());
        try (ServerLog log = new ServerLog();
                ConsumingSegment segment =
                        consume(rejectColumn ? table.column("rejectedRecord", "JSON") : table, messages)) {
            assertCounted(segment, rejectColumn ? 200 : 190, rejectColumn ? 0 : 10);
            String everything = "SELECT * FROM logs ORDER BY __key LIMIT 200";
            List<String> rows = segment.consuming().query(everything);
            segment.checkAndSeal(view -> {
                view.assertRestores(records);
                assertEquals(view.query(everything), rows);
                assertEquals(view.count("\"http.status\" = 200"), 180);
                assertEquals(view.count("JSON_MATCH(indexableExtras, '\"$.http.status\" = ''teapot''')"), 10);
                assertEquals(
                        view.query("SELECT __key FROM logs WHERE JSON_MATCH(indexableExtras,"
                                + " '\"$.http.path\" = ''/198''')"),
                        List.of("key-198"));
                if (rejectColumn) {
                    assertEquals(
                            view.count("JSON_EXTRACT_SCALAR(rejectedRecord, '$.reason', 'STRING', '') = 'UNDECODABLE'"),
                            10);
                }
            });
            log.assertHas("rejected a record (UNDECODABLE)");
            log.assertLacks(SECRET);
        }
    }

    private static GenericRecord event(int number) {
        GenericRecord http = new GenericRecordBuilder(AVRO.getField("http").schema())
                .set("status", number % 20 == 9 ? "teapot" : 200)
                .set("path", "/" + number)
                .build();
        return new GenericRecordBuilder(AVRO)
                .set("ts", TIME + number)
                .set("level", number % 3 == 0 ? null : "INFO")
                .set("http", http)
                .set("auth", Map.of("token", SECRET, "scheme", "bearer"))
                .set("durationMs", number / 10.0)
                .set("tags", number % 7 == 0 ? List.of() : List.of("web", "やかん"))
                .build();
    }

    private static byte[] encode(GenericRecord event) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        new GenericDatumWriter<>(AVRO).write(event, EncoderFactory.get().directBinaryEncoder(bytes, null));
        return bytes.toByteArray();
    }
}
