package io.pinotconform.engine;

import io.pinotconform.testing.Json;
import io.pinotconform.testing.Outcome;
import io.pinotconform.testing.Route;
import io.pinotconform.testing.Segments;
import io.pinotconform.testing.TestTable;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.testng.annotations.DataProvider;
import org.testng.annotations.Test;

/** The table of column types, at each limit and one step past it. Each value also has to come back whole. */
public class ColumnTypesTest {
    private static final String SHORT_TEXT = "{'dataType':'STRING','maxLength':4}";

    @DataProvider
    Object[][] exactValues() {
        return new Object[][] {
            {"INT", "2147483647", "-2147483648", "0", "-0", "2e2", "200.0", "20000e-2", "2.147483647E+9", "0e999"},
            {
                "LONG",
                "9223372036854775807",
                "-9223372036854775808",
                "999999999999999999",
                "9223372036854775807.0",
                "1e18"
            },
            {"FLOAT", "0.1", "1.50", "16777216", "3.4028235e38", "-3.4028235e38", "1.4e-45", "0", "-0.0"},
            {
                "DOUBLE",
                "0.1",
                "0.30000000000000004",
                "9007199254740992",
                "1.7976931348623157e308",
                "4.9e-324",
                "2e23",
                "1e23",
                "-0.0"
            },
            {"BIG_DECIMAL", "0", "1.50", "-0.000000000000000000000000000001", "9".repeat(1000), "1e999", "1e-998"},
            {"BOOLEAN", "true", "false"},
            {
                "STRING",
                "''",
                "'null'",
                "' a '",
                "'\\n\\t\\\\\\'\\/'",
                "'é日本😀'",
                "'\\ud83d\\ude00'",
                quoted("x", 512),
                quoted("日", 512)
            },
            {SHORT_TEXT, "'abcd'", "'ab😀'"},
            {"TIMESTAMP", "0", "-1", "1790000000123", "1.79e12", "9223372036854775807"},
            {"BYTES", "'00ff'", "'0123456789abcdef'"},
            {"JSON", "1.50", "'null'", "''", "true", "{}", "[]", "[null]", "{'a':{'b':null}}", quoted("x", 5000)},
            {"INT[]", "[1]", "[2147483647,-2147483648,2e2,1,1]"},
            {"LONG[]", "[9223372036854775807,-9223372036854775808]"},
            {"FLOAT[]", "[0.1,3.4028235e38]"},
            {"DOUBLE[]", "[0.1,4.9e-324]"},
            {"BOOLEAN[]", "[true]", "[false,true,false]"},
            {"STRING[]", "['']", "['null']", "['b','a','b']"},
            {"TIMESTAMP[]", "[0,1790000000123]"},
            {"BYTES[]", "['00','ff01']"},
        };
    }

    /** A type, a value, and what the column reads. */
    @DataProvider
    Object[][] readableValues() {
        return new Object[][] {
            {"INT", "'2147483647'", "2147483647"},
            {"INT", "' +007 '", "7"},
            {"INT", "'-2e2'", "-200"},
            {"INT", "'200.0'", "200"},
            {"LONG", "'-9223372036854775808'", "-9223372036854775808"},
            {"FLOAT", "16777217", "16777216"},
            {"FLOAT", "0.10000000149011612", "0.1"},
            {"FLOAT", "3.40282356e38", "3.4028235e38"},
            {"FLOAT", "1e-46", "0"},
            {"FLOAT", "'1.5'", "1.5"},
            {"DOUBLE", "9007199254740993", "9007199254740992"},
            {"DOUBLE", "0.10000000000000001", "0.1"},
            {"DOUBLE", "1.7976931348623158e308", "1.7976931348623157e308"},
            {"DOUBLE", "5e-324", "4.9e-324"},
            {"DOUBLE", "1e-400", "0"},
            {"DOUBLE", "' -01.5 '", "-1.5"},
            {"BIG_DECIMAL", "'+0012.50'", "12.5"},
            {"BOOLEAN", "'true'", "true"},
            {"BOOLEAN", "'FaLsE'", "false"},
            {"BOOLEAN", "'0'", "false"},
            {"BOOLEAN", "'1'", "true"},
            {"BOOLEAN", "0", "false"},
            {"BOOLEAN", "1", "true"},
            {"STRING", quoted("x", 513), quoted("x", 512)},
            {"STRING", "'\\u0000a'", "''"},
            {"STRING", "'a\\ud800b'", "'a\\ufffdb'"},
            {"STRING", "'\\udc00\\ud800'", "'\\ufffd\\ufffd'"},
            {"STRING", "1.5", "'1.5'"},
            {"STRING", "true", "'true'"},
            {"STRING", "[ ]", "'[]'"},
            {"STRING", "[ 1, { 'a' : ' ' } ]", "'[1,{\\'a\\':\\' \\'}]'"},
            {SHORT_TEXT, "'abcde'", "'abcd'"},
            {SHORT_TEXT, "'abc😀'", "'abc'"},
            {SHORT_TEXT, "12345", "'1234'"},
            {"TIMESTAMP", "'1970-01-01T00:00:01Z'", "1000"},
            {"TIMESTAMP", "'1970-01-01T00:00:01'", "1000"},
            {"TIMESTAMP", "'1970-01-01T01:00:00.5+01:00'", "500"},
            {"TIMESTAMP", "'1970-01-01T00:00:00.123456789Z'", "123"},
            {"TIMESTAMP", "'1969-12-31 23:59:59.999'", "-1"},
            {"TIMESTAMP", "'2024-02-29 00:00:00'", "1709164800000"},
            {"TIMESTAMP", "'1709283606192'", "1709283606192"},
            {"TIMESTAMP", "' -1 '", "-1"},
            {"TIMESTAMP", "'86400000'", "86400000"},
            {"TIMESTAMP[]", "['1709283606192',2]", "[1709283606192,2]"},
            {"BOOLEAN[]", "['1','0']", "[true,false]"},
            {"BYTES", "'00Ff'", "'00ff'"},
            {"INT[]", "[1,'2']", "[1,2]"},
            {"INT[]", "1", "[1]"},
            {"INT[]", "'1'", "[1]"},
            {"FLOAT[]", "[1,16777217]", "[1,16777216]"},
            {"BOOLEAN[]", "[true,0,'TRUE']", "[true,false,true]"},
            {"STRING[]", "['a',1,false]", "['a','1','false']"},
            {"TIMESTAMP[]", "[1,'1970-01-01T00:00:01Z']", "[1,1000]"},
            {"BYTES[]", "'FF'", "['ff']"},
        };
    }

    @DataProvider
    Object[][] misfitValues() {
        return new Object[][] {
            {
                "INT",
                "2147483648",
                "-2147483649",
                "'2147483648'",
                "0.5",
                "1.0000000000000000001",
                "1e999999999",
                "1e-999999999"
            },
            {"INT", "null", "true", "{}", "[1]", "''", "' '", "'-'", "'1 2'", "'0x10'", "'1,000'", "'١'"},
            {"LONG", "9223372036854775808", "-9223372036854775809", "18446744073709551617", "1e19", "'1L'"},
            {"FLOAT", "3.4028236e38", "-1e39", "'1e39'", "'NaN'", "'1f'"},
            {"DOUBLE", "1.7976931348623159e308", "'Infinity'", "'1d'", "'0x1p3'", "false"},
            {"BIG_DECIMAL", "1e1000", "1e-1001", "1e999999999", "'1e1000'", "'x'"},
            {"BOOLEAN", "2", "-1", "'yes'", "'2'", "'01'", "''", "[true]", "null"},
            {"STRING", "null", "{}"},
            {
                "TIMESTAMP",
                "1.5",
                "9223372036854775808",
                "true",
                "'2026-02-29 00:00:00'",
                "'2026-04-31T00:00:00Z'",
                "'2026-01-01 25:00:00'",
                "'1709283606.192'",
                "'9223372036854775808'",
                "'20240301'",
                "'20240301090006'",
                "''",
                "'today'"
            },
            {"BYTES", "'0'", "'0g'", "10", "null"},
            {"JSON", "null"},
            {"INT[]", "[]", "[null]", "[1,2147483648]", "[[1]]", "[{}]", "'x'", "null"},
            {"STRING[]", "[]", "['a',null]", "['a',{'b':1}]"},
        };
    }

    @Test(dataProvider = "exactValues")
    public void anExactValueGoesToTheColumnAlone(String type, String... values) throws Exception {
        for (String value : values) {
            check(type, value, "{'v':" + value + "}");
        }
    }

    @Test(dataProvider = "readableValues")
    public void aReadableValueIsReadAndItsOriginalKept(String type, String value, String reading) throws Exception {
        check(type, value, "{'v':" + reading + ",'unindexableExtras':{'v':" + value + "}}");
    }

    @Test(dataProvider = "misfitValues")
    public void aMisfitGoesToTheIndexableExtras(String type, String... values) throws Exception {
        for (String value : values) {
            check(type, value, "{'indexableExtras':{'v':" + value + "}}");
        }
    }

    @DataProvider
    public Object[][] defaults() {
        return new Object[][] {
            {"INT", true, "-2147483648"},
            {"BOOLEAN", true, "false"},
            {"TIMESTAMP", true, "0"},
            {"STRING", true, "'null'"},
            {"BYTES", true, "''"},
            {"BIG_DECIMAL", true, "0.0"},
            {"STRING", false, "['null']"},
            {"BOOLEAN", false, "[false]"}
        };
    }

    @Test(dataProvider = "defaults")
    public void aColumnWithoutNullFlagsKeepsAValueThatEqualsItsDefault(String type, boolean isSingle, String value)
            throws Exception {
        TestTable table =
                TestTable.of("{'columns':{'v':{'dataType':'" + type + "','singleValueField':" + isSingle + "}}}");
        table.tableConfig().getIndexingConfig().setNullHandlingEnabled(false);
        Route.DECODER
                .ingest(table, Json.text("{'v':" + value + "}"))
                .assertRows("[{'v':" + value + ",'unindexableExtras':{'v':" + value + "}}]");
    }

    /** Pinot's JSON index parses with Jackson's default limits, which end at 1,000 digits. */
    @Test
    public void aMisfitNumberTooLongForAJsonIndexIsKeptOutOfIt() throws Exception {
        String number = "9".repeat(1001);
        check("BIG_DECIMAL", number, "{'unindexableExtras':{'v':" + number + "}}");
    }

    /** A segment has its own ways to change a value: dictionaries, padding, and defaults that stand for null. */
    @Test
    public void everyValueComesBackFromASegment() throws Exception {
        Map<String, String> columns = new LinkedHashMap<>();
        StringBuilder input = new StringBuilder("{}\n");
        Consumer<List<Object>> add = typeAndValues -> {
            String column = columns.computeIfAbsent((String) typeAndValues.get(0), type -> "c" + columns.size());
            typeAndValues.stream().skip(1).forEach(value -> input.append("{'" + column + "':" + value + "}\n"));
        };
        Stream.of(exactValues()).map(List::of).forEach(add);
        Stream.of(readableValues()).map(row -> List.of(row[0], row[1])).forEach(add);
        Stream.of(misfitValues()).map(List::of).forEach(add);
        add.accept(List.of("BYTES", "''", "'00'", "'0000'"));
        add.accept(List.of("BYTES[]", "['']"));
        add.accept(List.of("INT[]", "[-2147483648]"));
        add.accept(List.of("DOUBLE[]", "[-0.0,0.0]"));
        add.accept(List.of("BIG_DECIMAL", "1.5", "1.500", "15e-1"));
        String definition = columns.entrySet().stream()
                .map(column -> column(column.getValue(), column.getKey()))
                .collect(Collectors.joining(",", "{'columns':{", "}}"));
        String records = Json.text(input.toString());
        Segments.store(TestTable.of(definition), records).assertRestores(records);
    }

    private static void check(String type, String value, String row) throws Exception {
        String message = Json.text("{'v':" + value + "}");
        Outcome outcome = Route.DECODER.ingest(TestTable.of("{'columns':{" + column("v", type) + "}}"), message);
        outcome.assertRows("[" + row + "]");
        outcome.assertRestores(message);
    }

    private static String column(String name, String type) {
        return "'" + name + "':" + (type.startsWith("{") ? type : "'" + type + "'");
    }

    private static String quoted(String character, int count) {
        return "'" + character.repeat(count) + "'";
    }
}
