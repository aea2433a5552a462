package io.pinotconform.engine;

import static org.testng.Assert.assertEquals;

import io.pinotconform.testing.Json;
import io.pinotconform.testing.Outcome;
import io.pinotconform.testing.Route;
import io.pinotconform.testing.Segments;
import io.pinotconform.testing.TestTable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.pinot.segment.local.io.writer.impl.DirectMemoryManager;
import org.apache.pinot.segment.local.realtime.impl.forward.CLPMutableForwardIndexV2;
import org.apache.pinot.spi.config.table.FieldConfig;
import org.apache.pinot.spi.data.readers.GenericRow;
import org.apache.pinot.spi.utils.JsonUtils;
import org.testng.annotations.DataProvider;
import org.testng.annotations.Test;

/** Columns that a CLP forward index stores. */
public class ClpColumnsTest {
    private static final List<String> VALUES = List.of(
            "'a\\u0011b 1'",
            "'\\u0012'",
            "'x=1\\u0013'",
            "['\\u0011']",
            "''",
            "' '",
            "'null'",
            "null",
            "'a\\u0000b'",
            "'took 007 ms, -0 or +1, 1.50 1. .5 -0.0 1e5 0x1F 9223372036854775808 0.12345678901234567890'",
            "'-9223372036854775808'",
            "'c:\\\\1\\\\ \\\\'",
            "'é=日本1 😀 ü'",
            "'a\\n\\tb\\u007f'",
            "'" + "1 a1 ".repeat(2000) + "'");

    private static final List<String> COLUMNS =
            List.of("v", "j", "indexableExtras", "unindexableExtras", "__mergedTextIndex");
    private static final String INPUT = Json.text(VALUES.stream()
            .flatMap(value -> Stream.of("v", "j", "other", "o_noIndex").map(key -> "{'" + key + "':" + value + "}"))
            .collect(Collectors.joining("\n")));

    @Test
    public void everyValueComesBackFromASegment() throws Exception {
        Segments.store(allInClp(), INPUT).assertRestores(INPUT);
    }

    /** Every CLP codec consumes with this index, and the CLPV2 codecs seal a segment only from it. */
    @Test
    public void everyValueComesBackFromAConsumingSegment() throws Exception {
        Outcome outcome = Route.DECODER.ingest(allInClp(), INPUT);
        try (DirectMemoryManager memory = new DirectMemoryManager("segment");
                CLPMutableForwardIndexV2 index = new CLPMutableForwardIndexV2("column", memory)) {
            for (GenericRow row : outcome.rows()) {
                for (String column : COLUMNS) {
                    int docId = index.getNumDoc();
                    index.setString(docId, (String) row.getValue(column));
                    assertEquals(index.getString(docId), row.getValue(column));
                }
            }
        }
        outcome.assertRestores(INPUT);
    }

    private static TestTable allInClp() throws IOException {
        return table("{'v':'STRING','j':'JSON','__mergedTextIndex':'STRING'}", "'compressionCodec':'CLP'", COLUMNS);
    }

    @DataProvider
    Object[] spellings() {
        return new Object[] {
            "'compressionCodec':'CLP'",
            "'indexes':{'forward':{'compressionCodec':'CLPV2'}}",
            "'tierOverwrites':{'cold':{'encodingType':'RAW','compressionCodec':'CLPV2_LZ4'}}",
            "'tierOverwrites':{'cold':{'indexes':{'forward':{'compressionCodec':'CLPV2_ZSTD'}}}}"
        };
    }

    @Test(dataProvider = "spellings")
    public void aPlaceholderIsReplacedAndItsOriginalKept(String spelling) throws Exception {
        Route.DECODER
                .ingest(
                        table("{'v':'STRING','w':'STRING'}", spelling, List.of("v")),
                        Json.text("{'v':'a\\u0011','w':'a\\u0011'}"))
                .assertRows("[{'v':'a\\ufffd','w':'a\\u0011','unindexableExtras':{'v':'a\\u0011'}}]");
    }

    private static TestTable table(String columns, String spelling, List<String> clpColumns) throws IOException {
        TestTable table = TestTable.of("{'columns':" + columns + "}");
        List<FieldConfig> fields = new ArrayList<>();
        for (String column : clpColumns) {
            String field = "{'name':'" + column + "','encodingType':'RAW'," + spelling + "}";
            fields.add(JsonUtils.stringToObject(Json.text(field), FieldConfig.class));
        }
        table.tableConfig().setFieldConfigList(fields);
        return table;
    }
}
