package io.pinotconform.engine;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.testng.Assert.assertEquals;
import static org.testng.Assert.assertFalse;
import static org.testng.Assert.assertNull;
import static org.testng.Assert.assertTrue;
import static org.testng.Assert.expectThrows;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.pinotconform.engine.internal.rewrite.RowRewriter;
import io.pinotconform.testing.Json;
import io.pinotconform.testing.TestTable;
import java.io.IOException;
import java.util.List;
import java.util.Random;
import org.apache.pinot.spi.data.readers.GenericRow;
import org.testng.annotations.DataProvider;
import org.testng.annotations.Test;

/** {@code keepShape}: queries see the reshaped record, and restore gives the one that was written. */
public class KeepShapeTest {
    private static final JsonNodeFactory NODES = JsonNodeFactory.instance;
    private static final String OPTIONS = "'keepShape':true,'keyValueArrays':['**.h'],'fieldPathsToParse':['**.log']";
    private static final String COLUMNS =
            "'h.a':'STRING','h.b':'DOUBLE','h.x.y':'LONG','log.a':'INT','log.h':'JSON','log.log.b':'BOOLEAN'";
    private static final List<String> KEYS =
            List.of("a", "b", "x.y", "x", "h", "log", "", "é\"", "$shape", "z_noIndex");

    private static TestTable table(String columns, String more) throws IOException {
        return TestTable.of("{'columns':{" + columns + "},'config':{" + OPTIONS + more + "}}");
    }

    private static GenericRow conform(ConformPlan plan, String record) {
        byte[] json = record.getBytes(UTF_8);
        return plan.newConformer().conform(json, 0, json.length, new GenericRow());
    }

    @DataProvider
    Object[][] records() {
        return new Object[][] {
            {"{'h':[{'key':'b','value':1.5},{'key':'a','value':'x'}]}", "{'h':{'b':1.5,'a':'x'}}"},
            {"{'h':[{'Key':'a','Value':'x'},{'key':'c','Value':'y'}]}", "{'h':{'a':'x','c':'y'}}"},
            {"{'h':[{'key':'b','value':{'intValue':'200'}}]}", "{'h':{'b':200}}"},
            {"{'h':[{'key':'a','value':{'bytesValue':'AA=='}}]}", "{'h':{'a':'AA=='}}"},
            {"{'h':[{'key':'a','value':1},{'key':'c','value':2},{'key':'a','value':[3]}]}", "{'h':{'a':[1,[3]],'c':2}}"
            },
            {
                "{'h':[{'key':'c','value':{'arrayValue':{}}},{'key':'d','value':{'kvlistValue':{}}}]}",
                "{'h':{'c':[],'d':{}}}"
            },
            {"{'h':[]}", "{'h':{}}"},
            {"{'h':{'a':'x'},'log':{'a':1}}", "{'h':{'a':'x'},'log':{'a':1}}"},
            {"{'log':' {\\'a\\':1}\\r\\n'}", "{'log':{'a':1}}"},
            {"{'log':['{\\'a\\':1}',{'a':2},'prose']}", "{'log':[{'a':1},{'a':2},'prose']}"},
            {
                "{'log':'{}','$shape':[0,'log','['],'$shape_noIndex':1}",
                "{'log':{},'$shape':[0,'log','['],'$shape_noIndex':1}"
            },
        };
    }

    @Test(dataProvider = "records")
    public void restoresWhatWasWritten(String record, String reshaped) throws IOException {
        for (String columns : List.of("", COLUMNS, "'unindexableExtras':null")) {
            ConformPlan plan = table(columns, "").plan();
            GenericRow row = conform(plan, Json.text(record));
            assertEquals(Json.canonical(Json.parse(plan.restoreReshaped(row))), Json.canonical(Json.of(reshaped)));
            assertEquals(Json.canonical(Json.parse(plan.restore(row))), Json.canonical(Json.of(record)));
        }
    }

    @Test
    public void storesNoSecondCopy() throws IOException {
        ConformPlan plan = table("", "").plan();
        GenericRow row = conform(
                plan, Json.text("{'h':[{'key':'b','value':{'intValue':'1'}},{'Key':'a','Value':'x'}],'log':'{}\\n'}"));
        assertEquals(
                row.getValue("unindexableExtras").toString(),
                Json.text("{ '$shape':[0,'h','[1iKV0p',0,'log','{}\\n']}"));
        assertNull(conform(plan, Json.text("{'h':{'a':1}}")).getValue("unindexableExtras"));
    }

    @Test
    public void takesNoRecordsMemberForAShape() throws IOException {
        String record = Json.text("{ '$shape':[0,'a','{}'],'a':{'b':1}}");
        ConformPlan plan = table("'unindexableExtras':null", "").plan();
        assertEquals(comparable(Json.parse(plan.restore(conform(plan, record)))), comparable(Json.parse(record)));
    }

    @Test
    public void namesNoDroppedOrRedactedKey() throws IOException {
        ConformPlan plan = table("", ",'fieldPathsToDrop':['**.secret','h.gone.*'],'patternsToRedact':['email']")
                .plan();
        GenericRow row = conform(
                plan,
                Json.text("{'secret':{'log':'{}'},'h':[{'key':'z','value':1},"
                        + "{'key':'secret','value':{'kvlistValue':{}}},"
                        + "{'key':'gone','value':{'a':1}},"
                        + "{'key':'ann@example.com','value':{'arrayValue':{'values':[{'boolValue':true}]}}}]}"));
        assertEquals(
                plan.restore(row),
                Json.text("{'h':[{'key':'z','value':1},"
                        + "{'key':'[redacted]','value':{'arrayValue':{'values':[{'boolValue':true}]}}}]}"));
        assertFalse(row.toString().matches("(?s).*(secret|gone|ann@).*"), row.toString());
    }

    @Test
    public void keepsTheShapeOfARejectsText() throws IOException {
        ConformPlan plan = table("", ",'fieldPathsToDrop':['h.secret'],'requiredFields':{'paths':['id']}")
                .plan();
        RejectedRecordException e = expectThrows(
                RejectedRecordException.class,
                () -> conform(plan, Json.text("{'h':[{'key':'secret','value':1},{'key':'a','value':2}]}")));
        assertEquals(e.reject().text(), Json.text("{'h':[{'key':'a','value':2}]}"));
    }

    @Test
    public void refusesAShapePastTheHeapLimit() throws IOException {
        ConformPlan plan = table("", ",'maxExpandedBytes':2560").plan();
        conform(plan, Json.text("{'log':['{}'" + ",'{}'".repeat(7) + "]}"));
        RejectedRecordException e = expectThrows(
                RejectedRecordException.class,
                () -> conform(plan, Json.text("{'log':['{}'" + ",'{}'".repeat(8) + "]}")));
        assertEquals(e.reject().reason(), RejectReason.TOO_LARGE);
        assertTrue(e.reject().message().contains("maxExpandedBytes"), e.reject().message());
    }

    @Test
    public void doesNotDoubleBackslashesWithoutEnd() throws IOException {
        String record = "{}";
        for (int i = 0; i < 40; i++) {
            record = "{\"log\":\"" + record.replace("\\", "\\" + "u005c").replace("\"", "\\" + "u0022") + "\"}";
        }
        ConformPlan plan = table("", "").plan();
        String restored = plan.restore(conform(plan, record));
        assertEquals(comparable(Json.parse(restored)), comparable(Json.parse(record)));
        assertTrue(restored.length() < 16 * record.length(), restored.length() + " characters");
    }

    @Test
    public void restoresRandomRecordsAlsoAfterARewrite() throws IOException {
        ConformPlan bare = table("", "").plan();
        ConformPlan wide = table(COLUMNS, "").plan();
        RowRewriter rewriter = new RowRewriter(wide.roles());
        Random random = new Random(19);
        for (int i = 0; i < 3000; i++) {
            ObjectNode record = object(random, 3);
            record.set("h", random.nextBoolean() ? pairs(random, 3) : value(random, "h", 3));
            GenericRow row = conform(bare, Json.write(record));
            assertEquals(comparable(Json.parse(bare.restore(row))), comparable(record), Json.write(record));
            RowRewriter.Result result = rewriter.rewrite(row, false);
            assertEquals(comparable(Json.parse(wide.restore(result.row()))), comparable(record), Json.write(record));
            assertEquals(rewriter.digestOf(result.row()), result.digest(), Json.write(record));
        }
    }

    /** A string that holds an object equals another that holds an equal one and ends alike. */
    private static String comparable(JsonNode value) {
        return Json.canonical(unpacked(value));
    }

    private static JsonNode unpacked(JsonNode value) {
        if (value.isTextual() && value.asText().startsWith("{")) {
            return NODES.arrayNode()
                    .add("string")
                    .add(unpacked(Json.parse(value.asText())))
                    .add(value.asText().endsWith("\n"));
        }
        if (value.isArray()) {
            return NODES.arrayNode()
                    .addAll(value.valueStream().map(KeepShapeTest::unpacked).toList());
        }
        ObjectNode object = NODES.objectNode();
        value.properties().forEach(member -> object.set(member.getKey(), unpacked(member.getValue())));
        return value.isObject() ? object : value;
    }

    private static ObjectNode object(Random random, int depth) {
        ObjectNode object = NODES.objectNode();
        for (int i = random.nextInt(4); i > 0; i--) {
            String key = KEYS.get(random.nextInt(KEYS.size()));
            object.set(key, value(random, key, depth - 1));
        }
        return object;
    }

    private static JsonNode value(Random random, String key, int depth) {
        int kind = depth <= 0 ? 4 + random.nextInt(5) : key.equals("log") ? random.nextInt(3) : random.nextInt(9);
        return switch (kind) {
            case 0 -> NODES.textNode(Json.write(object(random, depth)) + (random.nextBoolean() ? "\n" : ""));
            case 1 -> object(random, depth);
            case 2 -> NODES.arrayNode().add(value(random, key, depth - 1)).add(value(random, key, depth - 1));
            case 3 -> pairs(random, depth);
            case 4 -> NODES.numberNode(random.nextInt(300));
            case 5 -> Json.parse("1.25");
            case 6 -> NODES.booleanNode(random.nextBoolean());
            case 7 -> NODES.nullNode();
            default -> NODES.textNode(random.nextBoolean() ? "7" : "a\"b");
        };
    }

    private static ArrayNode pairs(Random random, int depth) {
        ArrayNode pairs = NODES.arrayNode();
        for (int i = random.nextInt(5); i > 0; i--) {
            String key = KEYS.get(random.nextInt(KEYS.size()));
            pairs.addObject()
                    .put(random.nextInt(8) == 0 ? "Key" : "key", key)
                    .set(random.nextInt(8) == 0 ? "Value" : "value", wrapped(random, key, depth - 1));
        }
        return pairs;
    }

    private static JsonNode wrapped(Random random, String key, int depth) {
        ObjectNode wrapper = NODES.objectNode();
        List<String> scalars = List.of("stringValue", "intValue", "doubleValue", "boolValue", "bytesValue");
        switch (random.nextInt(depth <= 0 ? 4 : 6)) {
            case 0 -> {
                return value(random, key, depth);
            }
            case 1, 2 -> wrapper.set(scalars.get(random.nextInt(scalars.size())), value(random, key, depth));
            case 3 -> wrapper.putObject(random.nextBoolean() ? "arrayValue" : "kvlistValue");
            case 4 -> wrapper.putObject("kvlistValue").set("values", pairs(random, depth));
            default -> {
                ArrayNode values = wrapper.putObject("arrayValue").putArray("values");
                for (int i = random.nextInt(3); i > 0; i--) {
                    values.add(wrapped(random, key, depth - 1));
                }
            }
        }
        return wrapper;
    }
}
