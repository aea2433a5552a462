package io.pinotconform.engine;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.testng.Assert.assertEquals;
import static org.testng.Assert.assertFalse;
import static org.testng.Assert.assertNotNull;

import io.pinotconform.testing.Json;
import io.pinotconform.testing.TestTable;
import java.util.List;
import org.apache.pinot.segment.local.segment.creator.TransformPipeline;
import org.apache.pinot.spi.config.table.JsonIndexConfig;
import org.apache.pinot.spi.data.readers.GenericRow;
import org.apache.pinot.spi.utils.JsonUtils;

/** Takes records of 1,000 levels through the engine, Pinot's pipeline and its index, in a JVM with a small stack. */
final class SmallStackRun {
    private static final String INNERMOST = "{'pw':1,'a':2}";

    private SmallStackRun() {}

    public static void main(String[] arguments) throws Exception {
        TestTable table = TestTable.of("""
                {'columns':{'__mergedTextIndex':'STRING[]','j':'JSON','f':'BOOLEAN'},
                 'config':{'maxDepth':1000,'fieldPathsToDrop':['**.pw'],'maxIndexableExtrasLength':7000},
                 'ingestion':{'transformConfigs':[{'columnName':'f','transformFunction':'isNull(s)'}]}}""");
        table.tableConfig().getIndexingConfig().setJsonIndexColumns(List.of("indexableExtras", "j"));
        ConformPlan plan = table.plan();
        Conformer conformer = plan.newConformer();
        TransformPipeline pipeline = table.newPipeline();
        List<String> values = List.of(nested("{'k':", "}", 998), nested("[", "]", 998), nested("{'k':[", "]}", 499));
        // Frames grow once the code is compiled, which takes some rounds.
        for (int round = 0; round < 4; round++) {
            for (String key : List.of("x", "j", "s")) {
                for (String value : values) {
                    String record = Json.text("{'" + key + "':" + value + "}");
                    byte[] message = (round % 2 == 0 ? record : "[" + record + "]").getBytes(UTF_8);
                    GenericRow row = conformer.conform(message, 0, message.length, new GenericRow());
                    assertFalse(conformer.explain().isEmpty());
                    List<GenericRow> rows = pipeline.processRow(row).getTransformedRows();
                    assertEquals(rows.size(), 1);
                    Object indexed = rows.get(0).getValue(key.equals("j") ? "j" : "indexableExtras");
                    JsonUtils.flatten((String) indexed, new JsonIndexConfig());
                    assertNotNull(plan.restore(rows.get(0)));
                }
            }
        }
    }

    private static String nested(String opening, String closing, int times) {
        return opening.repeat(times) + INNERMOST + closing.repeat(times);
    }
}
