package io.pinotconform.it.paths;

import static org.testng.Assert.assertEquals;
import static org.testng.Assert.assertTrue;
import static org.testng.Assert.expectThrows;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.Lists;
import com.google.common.collect.Multimap;
import io.pinotconform.it.paths.QueriedTable.Index;
import io.pinotconform.it.paths.QueriedTable.State;
import io.pinotconform.testing.Json;
import io.pinotconform.testing.TestTable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.io.IOUtils;
import org.apache.commons.lang3.StringUtils;
import org.testng.annotations.AfterClass;
import org.testng.annotations.BeforeClass;
import org.testng.annotations.DataProvider;
import org.testng.annotations.Test;

/**
 * {@code conformSearch}, {@code "$record"} and {@code "$paths"}, against what Jackson finds in the original records.
 */
public class WholeRecordTest {
    private static final String TABLE =
            "{'columns':{'id':'LONG','ts':'TIMESTAMP','msg':'STRING','price':'DOUBLE','ok':'BOOLEAN',"
                    + "'tags':'STRING[]','doc':'JSON','m':'MAP LONG','source':'STRING'},'config':{'keepShape':true,"
                    + "'fieldPathsToParse':['log'],'fieldPathsToDrop':['**.password'],'patternsToRedact':['email'],"
                    + "'staticValues':{'source':'static'},'nullMarkers':{'price':['NA']}}}";
    private static final List<String> RECORDS = Stream.of(
                    "{'id':1,'ts':'2024-03-01T09:00:00Z','msg':'Connection REFUSED','price':19.90,'ok':true}",
                    "{'id':2,'tags':['a','Stra\\u00dfe'],'err':{'causes':[{'text':'connection\\u0020refused'}"
                            + ",{'n':1e3}]}}",
                    "{'id':3,'doc':{'k':['\u041f\u0440\u0438\u0432\u0435\u0442']},'m':{'depth':77},'price':'NA'"
                            + ",'nil':null}",
                    "{'id':4,'log':'{\\'password\\':\\'hunter\\',\\'to\\':\\'ann@example.com\\'}'"
                            + ",'x_noIndex':'C:\\\\tmp/a\\'b'}",
                    "{'id':5,'a.b':false,'a':{'b':[[],[null]],'c':{}},'ok':'maybe'}")
            .map(Json::text)
            .toList();

    private final List<QueriedTable> _tables = new ArrayList<>();

    @BeforeClass
    void load() throws Exception {
        for (Index index : List.of(Index.NONE, Index.PATHS, Index.PATHS_OF_SOME)) {
            _tables.add(new QueriedTable(Json.of(TABLE), index)
                    .add(State.SEALED, RECORDS.subList(0, 3))
                    .add(State.CONSUMING, RECORDS.subList(3, 5)));
        }
    }

    @AfterClass
    void close() throws IOException {
        IOUtils.close(_tables.toArray(QueriedTable[]::new));
    }

    private void assertAnswer(String sql, String rows) {
        for (QueriedTable table : _tables) {
            for (List<List<Object>> answer : List.of(table.ask(sql), table.askAsBroker(sql))) {
                assertEquals(
                        answer.stream()
                                .map(row -> Arrays.deepToString(row.toArray()))
                                .collect(Collectors.joining()),
                        rows,
                        sql);
            }
        }
    }

    @DataProvider
    Object[][] searches() {
        return new Object[][] {
            {"connection refused", "[1][2]"},
            {"STRA\u1e9eE", "[2]"},
            {"\u043f\u0440\u0438\u0432", "[3]"},
            {"\\tmp/a\"", "[4]"},
            {"19.9", "[1]"},
            {"19.90", "[1]"},
            {"1000", "[2]"},
            {"77", "[3]"},
            {"03-01T09", "[1]"},
            {"maybe", "[5]"},
            {"redacted", "[4]"},
            {"", "[1][2][3][4][5]"},
            // No key, no boolean, nothing that a column made up, and no secret.
            {"causes", ""},
            {"depth", ""},
            {"true", ""},
            {"null", ""},
            {"1709283600000", ""},
            {"static", ""},
            {"{}", ""},
            {"hunter", ""},
            {"ann@", ""},
        };
    }

    @Test(dataProvider = "searches")
    public void aSearchFindsValuesAlone(String text, String ids) {
        assertAnswer("SELECT id FROM events WHERE conformSearch('" + text + "') ORDER BY id", ids);
    }

    @DataProvider
    Object[][] queries() {
        return new Object[][] {
            {"SELECT COUNT(*) FROM events WHERE NOT conformSearch('refused') AND id > 1", "[3]"},
            {
                "SELECT id FROM events WHERE conformSearch(77) OR conformSearch(events.\"$record\", 'maybe')"
                        + " ORDER BY id",
                "[3][5]"
            },
            {"SELECT conformSearch('refused'), COUNT(*) FROM events GROUP BY 1 ORDER BY 2", "[true, 2][false, 3]"},
            {"SELECT COUNT(*) FILTER (WHERE conformSearch('refused')) FROM events", "[2]"},
            {"SELECT COUNT(CASE WHEN conformSearch('stra') THEN tags END) FROM events", "[2]"},
            {
                "SELECT \"$record\" FROM events WHERE id = 4",
                Json.text("[{'log':'{\\'to\\':\\'[redacted]\\'}','x_noIndex':'C:\\\\tmp/a\\'b','id':4}]")
            },
            {"SELECT JSON_EXTRACT_SCALAR(\"$record\", '$.m.depth', 'INT') FROM events WHERE id = 3", "[77]"},
            {
                "SELECT \"$paths\" FROM events WHERE id > 1 ORDER BY id",
                "[[err.causes.n, err.causes.text, id, tags]][[doc.k, id, m.depth]][[id, log.to,"
                        + " x_noIndex]][[a.b, id, ok]]"
            },
            {"SELECT \"$paths\", COUNT(*) FROM events GROUP BY 1 HAVING COUNT(*) > 1 ORDER BY 1", "[id, 5][ok, 2]"},
            {"SELECT id FROM events WHERE \"$paths\" LIKE 'err.%' OR \"$paths\" = 'price' ORDER BY id", "[1][2]"},
            {"SELECT COUNT(DISTINCT \"$paths\") FROM events", "[13]"},
        };
    }

    @Test(dataProvider = "queries")
    public void theyStandWhereAnyValueCan(String sql, String rows) {
        assertAnswer(sql, rows);
    }

    @Test
    public void aSearchForNoConstantIsRefused() {
        assertTrue(expectThrows(
                        RuntimeException.class,
                        () -> _tables.get(0).ask("SELECT id FROM events WHERE conformSearch(msg)"))
                .getMessage()
                .contains("looks for a constant"));
    }

    @DataProvider
    Object[] seeds() {
        return new Random(PathPropertyTest.SEED)
                .longs(PathPropertyTest.ROUNDS)
                .boxed()
                .toArray();
    }

    @Test(dataProvider = "seeds")
    public void randomRecordsGiveWhatJacksonFinds(long seed) throws Exception {
        Random random = new Random(seed);
        RandomData data = new RandomData(random);
        data.changeValues();
        data.changeLayout();
        List<JsonNode> records =
                IntStream.range(0, 30).<JsonNode>mapToObj(data::record).toList();
        List<Multimap<String, JsonNode>> values = records.stream()
                .map(record -> valuesOf(record, null, ArrayListMultimap.create()))
                .toList();
        List<String> texts = values.stream()
                .flatMap(WholeRecordTest::textsOf)
                .filter(text -> text.matches("[ -&(-~]+"))
                .toList();
        try (QueriedTable table =
                new QueriedTable(data.definition(), data.pick(List.of(Index.PATHS, Index.PATHS_OF_SOME, Index.NONE)))) {
            for (List<JsonNode> part : Lists.partition(records, 15)) {
                table.add(
                        data.pick(List.of(State.SEALED, State.CONSUMING, State.COMMITTED)),
                        part.stream().map(Json::write).toList());
            }
            String where = " in " + data.definition() + records;
            for (int i = 0; i < 15; i++) {
                String whole = data.pick(texts);
                String text = StringUtils.stripEnd(whole.substring(random.nextInt(whole.length())), "0.");
                assertEquals(
                        table.ask("SELECT COUNT(*) FROM events WHERE conformSearch('" + text.toUpperCase(Locale.ROOT)
                                        + "')")
                                .get(0)
                                .get(0),
                        values.stream()
                                .filter(record -> textsOf(record).anyMatch(own -> own.contains(text)))
                                .count(),
                        text + where);
            }
            Map<Object, Object> counts = new HashMap<>();
            table.ask("SELECT \"$paths\", COUNT(*) FROM events GROUP BY 1 LIMIT 1000")
                    .forEach(row -> counts.put(row.get(0), row.get(1)));
            assertEquals(
                    counts,
                    values.stream()
                            .flatMap(record -> record.keySet().stream())
                            .collect(Collectors.groupingBy(path -> path, Collectors.counting())),
                    where);
        }
    }

    private static Multimap<String, JsonNode> valuesOf(JsonNode node, String path, Multimap<String, JsonNode> found) {
        if (node.isObject()) {
            node.properties()
                    .forEach(member ->
                            valuesOf(member.getValue(), (path == null ? "" : path + ".") + member.getKey(), found));
        } else if (node.isArray()) {
            node.forEach(element -> valuesOf(element, path, found));
        } else if (!node.isNull()) {
            found.put(path, node);
        }
        return found;
    }

    private static Stream<String> textsOf(Multimap<String, JsonNode> record) {
        return record.values().stream()
                .filter(value -> !value.isBoolean())
                .map(value -> value.isNumber()
                        ? value.decimalValue().stripTrailingZeros().toPlainString()
                        : value.asText().toLowerCase(Locale.ROOT));
    }

    @Test
    public void withoutNullHandlingADefaultIsNoValue() throws Exception {
        TestTable bare =
                TestTable.of("{'columns':{'id':'LONG','ok':'BOOLEAN','n':{'dataType':'INT','defaultNullValue':70}}}");
        bare.tableConfig().getIndexingConfig().setNullHandlingEnabled(false);
        try (QueriedTable table = new QueriedTable(bare)
                .add(State.SEALED, List.of(Json.text("{'id':1}"), Json.text("{'id':2,'ok':false,'n':70}")))) {
            assertEquals(
                    table.askAsBroker("SELECT \"$paths\", COUNT(*) FROM events GROUP BY 1 ORDER BY 1")
                            .toString(),
                    "[[id, 2], [n, 1], [ok, 1]]");
            assertEquals(
                    table.askAsBroker("SELECT id FROM events WHERE conformSearch('70')")
                            .toString(),
                    "[[2]]");
        }
    }
}
