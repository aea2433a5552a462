package io.pinotconform.it.realtime;

import static org.testng.Assert.assertEquals;

import io.pinotconform.testing.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.testng.annotations.DataProvider;
import org.testng.annotations.Test;

/** Values that would corrupt an index, cost a row or stop a segment from being sealed, each before a plain record. */
public class HarmfulValuesTest extends KafkaTestBase {
    private static final String LONG_KEY = "k".repeat(50_001);

    @DataProvider
    public Object[][] disableCrossArrayUnnest() {
        return new Object[][] {{true}, {false}};
    }

    @Test(dataProvider = "disableCrossArrayUnnest")
    public void jsonIndexesStayRight(boolean disableCrossArrayUnnest) throws Exception {
        List<String> harmful = List.of(
                "'note':'cut \\ud83d'",
                "'note':'\\ude00 cut'",
                "'key \\ud83d':1",
                "'list':[1,{'deep':['\\ud83d']}]",
                "'number':" + "9".repeat(1001),
                "'number':[0." + "1".repeat(1001) + "]",
                "'" + LONG_KEY + "':1",
                "'list':[{'" + LONG_KEY + "':1}]",
                "'number':1e9999",
                "'nul\\u0000key':'nul\\u0000text','':{'':''}",
                siblingArrays(6, 8),
                siblingArrays(5, 10),
                siblingArrays(40, 3),
                "'outer':{" + siblingArrays(6, 8) + "}",
                "'outer':[{" + siblingArrays(6, 8) + "}]");
        List<String> records = new ArrayList<>();
        for (String members : harmful) {
            records.add(numbered(records.size(), members + ",", ""));
            records.add(numbered(records.size(), "", members + ","));
            records.add(numbered(records.size(), "", ""));
        }
        String index = "{'json':{'disableCrossArrayUnnest':" + disableCrossArrayUnnest + "}}";
        ExampleTable table = new ExampleTable()
                .column("payload", "JSON")
                .indexes("payload", index)
                .indexes("indexableExtras", index);
        try (ConsumingSegment segment = consume(table, utf8(records))) {
            assertCounted(segment, records.size(), 0);
            segment.checkAndSeal(view -> {
                view.assertRestored(shortKeys(view.restored()), shortKeys(records));
                for (String column : List.of("indexableExtras", "payload")) {
                    for (int i = 0; i < records.size(); i++) {
                        assertEquals(matches(view, column, "mark", "m" + i), List.of("" + i), column + " of row " + i);
                    }
                }
                // Sibling arrays stay searchable where the index does not multiply them.
                assertEquals(
                        view.query("SELECT unindexableExtras IS NULL FROM logs WHERE userId IN (30, 31)"),
                        List.of("" + disableCrossArrayUnnest, "" + disableCrossArrayUnnest));
            });
        }
    }

    /** Jackson, which compares the records, refuses the long key too. */
    private static List<String> shortKeys(List<String> records) {
        return records.stream()
                .map(record -> record.replace(LONG_KEY, "the long key"))
                .toList();
    }

    private static String siblingArrays(int arrays, int length) {
        String elements = IntStream.range(0, length).boxed().toList().toString();
        return IntStream.range(0, arrays)
                .mapToObj(i -> "'a" + i + "':" + elements)
                .collect(Collectors.joining(","));
    }

    private static String numbered(int number, String members, String payloadMembers) {
        String mark = "'mark':'m" + number + "'";
        return Json.text(
                "{" + members + mark + ",'user':{'id':" + number + "},'payload':{" + payloadMembers + mark + "}}");
    }

    private static List<String> matches(SegmentView view, String column, String path, String value) {
        return view.query(
                "SELECT userId FROM logs WHERE JSON_MATCH(" + column + ", '\"$." + path + "\" = ''" + value + "''')");
    }

    @Test
    public void aMultiValueColumnTakesAThousandValues() throws Exception {
        List<String> records = new ArrayList<>();
        for (int length : new int[] {1000, 1001, 2}) {
            String tags =
                    Json.write(IntStream.range(0, length).mapToObj(i -> "t" + i).toList());
            records.add(numbered(records.size(), "'tags':" + tags + ",", ""));
        }
        try (ConsumingSegment segment = consume(new ExampleTable(), utf8(records))) {
            assertCounted(segment, 3, 0);
            segment.checkAndSeal(view -> {
                view.assertRestores(records);
                assertEquals(view.query("SELECT userId FROM logs WHERE tags = 't1'"), List.of("0", "1", "2"));
                assertEquals(matches(view, "indexableExtras", "tags[*]", "t1000"), List.of("1"));
                assertEquals(matches(view, "indexableExtras", "mark", "m2"), List.of("2"));
            });
        }
    }

    @Test
    public void badTimesDoNotStopTheSeal() throws Exception {
        List<String> times = List.of(
                "0",
                "-1",
                "1709283602",
                TIME + "000",
                "" + Long.MAX_VALUE,
                "1e30",
                "'yesterday'",
                "'2024-02-30'",
                "'9999-01-01'",
                "null",
                "[1]",
                "" + TIME,
                "'2024-03-01T09:00:02.592Z'");
        List<String> records = IntStream.range(0, times.size())
                .mapToObj(i -> numbered(i, "'ts':" + times.get(i) + ",", ""))
                .toList();
        try (ConsumingSegment segment = consume(new ExampleTable(), utf8(records))) {
            assertCounted(segment, records.size(), 0);
            segment.checkAndSeal(view -> {
                view.assertRestores(records);
                assertEquals(view.count("ts IS NULL"), 1);
                assertEquals(view.query("SELECT userId FROM logs WHERE ts = " + TIME), List.of("3", "11", "12"));
                assertEquals(matches(view, "indexableExtras", "ts", "yesterday"), List.of("6"));
                assertEquals(matches(view, "indexableExtras", "mark", "m12"), List.of("12"));
            });
        }
    }

    /** Pinot reads a FLOAT value by its key only through a cast, and a BOOLEAN one not at all. */
    @DataProvider
    public Object[][] maps() {
        return new Object[][] {
            {"INT", "7", "-2147483648", "labels['a'] = 7"},
            {"LONG", "7", "9007199254740993", "labels['a'] = 7"},
            {"FLOAT", "1.5", "0.1", "CAST(labels['a'] AS DOUBLE) = 1.5"},
            {"DOUBLE", "1.5", "1e300", "labels['a'] = 1.5"},
            {"BOOLEAN", "true", "false", null},
            {"STRING", "'x'", "'\\ud83d\\ude00'", "labels['a'] = 'x'"}
        };
    }

    @Test(dataProvider = "maps")
    public void aMapColumnTakesObjectsWhoseValuesFit(String type, String value, String other, String condition)
            throws Exception {
        List<String> objects = List.of(
                "{'a':" + value + "}",
                "{'a':{'nested':1}}",
                "{}",
                "null",
                "[1]",
                "{'a':null}",
                "{'b':'cut \\ud83d'}",
                "{'key \\ud83d':" + other + "}",
                "{'" + LONG_KEY + "':" + other + "}",
                "{'b':'1'}",
                "{'a':" + value + ",'b.c':" + other + ",'password':'" + SECRET + "'}");
        List<String> records = new ArrayList<>();
        objects.forEach(object -> records.add(numbered(records.size(), "'labels':" + object + ",", "")));
        records.add(numbered(records.size(), "'labels':{'null':" + value + "},", ""));
        records.add(numbered(records.size(), "", ""));
        try (ConsumingSegment segment = consume(new ExampleTable().mapColumn("labels", type), utf8(records))) {
            assertCounted(segment, records.size(), 0);
            segment.checkAndSeal(view -> {
                view.assertRestored(shortKeys(view.restored()), shortKeys(records));
                if (condition != null) {
                    assertEquals(view.query("SELECT userId FROM logs WHERE " + condition), List.of("0", "10"));
                }
                assertEquals(matches(view, "indexableExtras", "labels.a.nested", "1"), List.of("1"));
            });
        }
    }

    @Test
    public void aSegmentSealsWhenNoRecordFillsItsMapColumn() throws Exception {
        List<String> records = List.of(numbered(0, "", ""), numbered(1, "'labels':{},", ""));
        try (ConsumingSegment segment = consume(new ExampleTable().mapColumn("labels", "INT"), utf8(records))) {
            assertCounted(segment, records.size(), 0);
            segment.checkAndSeal(view -> view.assertRestores(records));
        }
    }
}
