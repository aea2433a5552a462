package io.pinotconform.it.paths;

import static org.testng.Assert.assertEquals;
import static org.testng.Assert.assertTrue;
import static org.testng.Assert.expectThrows;

import com.fasterxml.jackson.databind.JsonNode;
import io.pinotconform.cli.failure.Failure;
import io.pinotconform.it.paths.QueriedTable.Index;
import io.pinotconform.it.paths.QueriedTable.State;
import io.pinotconform.testing.Json;
import io.pinotconform.testing.TestTable;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.testng.annotations.AfterClass;
import org.testng.annotations.BeforeClass;
import org.testng.annotations.DataProvider;
import org.testng.annotations.Test;

/** What a path means in each of its uses, by example. */
public class PathMeaningsTest {
    private static final String TABLE = "{'columns':{'id':'LONG','svc':'STRING','doc':'JSON','m':'MAP LONG'},"
            + "'config':{'columnNameToJsonKeyPathMap':{'svc':'tags.service'}}}";

    private static final List<String> RECORDS = List.of(
            "{'id':1,'db':{'ms':900},'n':5,'ok':true,'big':9007199254740993,'v':[1,null,2],'tags':{'service':'a'}}",
            "{'id':2,'db.ms':800,'n':5.0,'ok':'TRUE','big':9007199254740992,'v':[],'doc':{'k':1},'m':{'k':7}}",
            "{'id':3,'db':{'ms':'timeout'},'n':'5','ok':0,'v':[{'k':1},{'k':[2,3]}],'m':{'k':'07'},'N':1}",
            "{'id':4,'db':{'ms':null},'n':-2.9,'ok':'maybe','big':1e30,'v':1,'x_noIndex':{'k':1},'zero':-0.0}",
            "{'id':5,'n':[5],'big':3000000000,'w':[{'a.b':1,'a.c':2}],'tiny':1e-2000,'huge':1e2000}");

    private QueriedTable _table;
    private QueriedTable _consuming;

    @BeforeClass
    void load() throws Exception {
        List<String> records = RECORDS.stream().map(Json::text).toList();
        _table = new QueriedTable(Json.of(TABLE), Index.JSON).add(State.SEALED, records);
        _consuming = new QueriedTable(Json.of(TABLE), Index.NONE).add(State.CONSUMING, records);
    }

    @AfterClass
    void close() throws IOException {
        _table.close();
        _consuming.close();
    }

    @Test
    public void aNegatedFilterOnAColumnMatchesNoNull() throws Exception {
        for (String filter : List.of(
                "NOT svc = 'absent'", "NOT (tags.service IN ('x', 'y') OR id > 9)", "svc NOT BETWEEN 'x' AND 'y'")) {
            assertAnswer("SELECT id FROM events WHERE " + filter + " ORDER BY id", "1");
        }
    }

    @DataProvider
    Object[][] filters() {
        return new Object[][] {
            {"\"db.ms\" > 100", "1; 2"},
            {"NOT db.ms > 850", "2"},
            {"db.ms = 'timeout'", "3"},
            {"db.ms IS NULL", "4; 5"},
            {"db.ms > 850 OR db.ms IS NULL", "1; 4; 5"},
            {"db.ms LIKE 'time%'", "3"},
            {"db.ms NOT LIKE NULL OR REGEXP_LIKE(db.ms, NULL)", ""},
            {"n = 5", "1; 2; 3; 5"},
            {"n = '5'", "1; 2; 3; 5"},
            {"big = 9007199254740993", "1"},
            {"zero = 0", "4"},
            {"tiny < 1", "5"},
            {"huge > 1", ""},
            {"ok = TRUE", "1; 2"},
            {"NOT ok", "3"},
            {"v = 1", "1; 4"},
            {"v <> 1", "2"},
            {"v NOT IN (1, 3)", "2"},
            {"NOT v = 1", "2"},
            {"v IS NOT NULL", "1; 2; 3; 4"},
            {"v.k = 3", "3"},
            {"doc.k = 1 OR x_noIndex.k = 1", "2; 4"},
            {"m.k = 7", "2; 3"},
            {"m.k = '7'", "2"},
            {"tags.service = 'a'", "1"},
            {"\"N\" = 1", "3"},
            {"n = 'x'' OR ''1''=''1'", ""},
            {"\"n\"\" IS NOT NULL OR \"\"n\" = 5", ""},
        };
    }

    @Test(dataProvider = "filters")
    public void aFilterIsRightWithAndWithoutNullHandling(String filter, String ids) throws IOException {
        String sql = "SELECT id FROM events WHERE " + filter + " ORDER BY id";
        assertAnswer(sql, ids);
        assertAnswer("SET enableNullHandling = false; " + sql, ids);
    }

    @DataProvider
    Object[][] values() {
        return new Object[][] {
            {"db.ms", "900; 800; timeout; null; null"},
            {"db", "{\"ms\":900}; {\"ms\":800}; {\"ms\":\"timeout\"}; {\"ms\":null}; null"},
            {"n", "5; 5.0; 5; -2.9; [5]"},
            {"n * 2", "10.0; 10.0; 10.0; -5.8; null"},
            {"CAST(n AS INT)", "5; 5; 5; -2; null"},
            {"CAST(big AS INT)", "null; null; null; null; null"},
            {"CAST(big AS LONG)", "9007199254740993; 9007199254740992; null; null; 3000000000"},
            {"CAST(ok AS BOOLEAN)", "true; true; false; null; null"},
            {"CAST(n AS LONG) > 4.5", "true; true; true; false; true"},
            {"db.ms > 850", "true; false; null; null; null"},
            {"db.ms > n", "true; true; true; null; null"},
            {"big - 9007199254740991 = id + 1", "true; false; null; false; false"},
            {"v", "[1,null,2]; []; [{\"k\":1},{\"k\":[2,3]}]; 1; null"},
            {"v.k", "null; null; [1,[2,3]]; null; null"},
            {"w.a", "null; null; null; null; [{\"b\":1,\"c\":2}]"},
            {"m.k", "null; 7; 07; null; null"},
            {"tags", "{\"service\":\"a\"}; null; null; null; null"},
            {"COALESCE(db.ms, 0)", "900.0; 800.0; 0.0; 0.0; 0.0"},
            {"CASE WHEN ok THEN db.ms ELSE concat('''', '''') END", "900; 800; ''; ''; ''"},
        };
    }

    @Test(dataProvider = "values")
    public void aValueIsReadAsItsUseAsks(String value, String cells) throws IOException {
        assertAnswer("SELECT " + value + " FROM events ORDER BY id", cells);
    }

    @DataProvider
    Object[][] totals() {
        return new Object[][] {
            {"SUM(db.ms), AVG(db.ms), MIN(db.ms), MAX(db.ms), COUNT(db.ms) FROM events", "1700.0 850.0 800.0 900.0 3"},
            {"SUM(nowhere), COUNT(nowhere) FROM events", "null 0"},
            {"COUNT(*) FILTER (WHERE ok), SUM(n) FILTER (WHERE v = 1) FROM events", "2 2.1"},
            {"db.ms, COUNT(*) FROM events GROUP BY db.ms ORDER BY 1", "800 1; 900 1; timeout 1; null 2"},
            {"big, COUNT(*) FROM events GROUP BY big HAVING big = 9007199254740993", "9007199254740993 1"},
            {"ok, COUNT(*) FROM events GROUP BY ok HAVING ok = TRUE ORDER BY ok", "TRUE 1; true 1"},
            {"db.ms > 850, COUNT(*) FROM events GROUP BY db.ms ORDER BY db.ms", "false 1; true 1; null 1; null 2"},
            {"id, COUNT(*) FROM events GROUP BY id HAVING NOT SUM(db.ms) > 850", "2 1"},
            {"id, COUNT(*) FROM events GROUP BY id HAVING COUNT(db.ms) = 0 ORDER BY id", "4 1; 5 1"},
            {"id, COUNT(*) FROM events GROUP BY id ORDER BY COUNT(db.ms), id LIMIT 1", "4 1"},
            {"COUNT(db.ms) AS c FROM events ORDER BY c", "3"},
            {"DISTINCT db.ms FROM events ORDER BY db.ms", "800; 900; timeout; null"},
        };
    }

    @Test(dataProvider = "totals")
    public void rowsAreGroupedAndAddedUp(String select, String rows) throws IOException {
        assertAnswer("SELECT " + select, rows);
    }

    @DataProvider
    Object[][] questionsOnMisfits() {
        return new Object[][] {
            {"COUNT(*) FROM events WHERE level <> 'INFO'", "1"},
            {"COUNT(*) FROM events WHERE level NOT LIKE 'zzz%'", "2"},
            {"SUM(ms), MAX(ms) FROM events", "4030.5 4000.5"},
            {"ms FROM events WHERE ms = 'timeout' OR ms > 100", "null; null"},
            {"COUNT(*) FROM events WHERE text LIKE 'one%three' AND LENGTH(text) = 13", "1"},
            {"COUNT(score), COUNT(*) FILTER (WHERE score IS NULL) FROM events", "1 2"},
            {"COUNT(*) FROM events WHERE \"at\" < now() AND \"at\" >= '2023-11-14T23:13:20+01:00'", "2"},
            {"MIN(level), MAX(seen), MAX(big) FROM events", "INFO 2023-11-14 22:13:20.0 9007199254740993"},
            {"\"items[1].sku\" FROM events WHERE LOWER(\"items.sku\") = 'a'", "B"},
            {"LOWER(\"items.sku\"), COUNT(*) FROM events GROUP BY 1 ORDER BY 1", "a 1; b 1; null 2"},
        };
    }

    @Test(dataProvider = "questionsOnMisfits")
    public void aColumnHidesNoValue(String select, String rows) throws Exception {
        JsonNode definition =
                Json.of("{'columns':{'level':'STRING','ms':'INT','score':'INT','seen':'TIMESTAMP','big':'LONG',"
                        + "'text':{'dataType':'STRING','maxLength':5}},'config':{'nullMarkers':{'score':['NA']}}}");
        try (QueriedTable table = new QueriedTable(definition, Index.INVERTED)
                .add(
                        State.SEALED,
                        Stream.of(
                                        "{'level':'INFO','ms':30,'score':'NA','at':1700000000,"
                                                + "'text':'one\\ntwo\\nthree','items':[{'sku':'A'},{'sku':'B'}]}",
                                        "{'level':'WARN','ms':4000.5,'score':3,'at':'2023-11-14T22:13:21Z',"
                                                + "'seen':1700000000000,'big':9007199254740993}",
                                        "{'ms':'timeout','at':1600000000000000}")
                                .map(Json::text)
                                .toList())) {
            assertEquals(lines(table.ask("SELECT " + select)), rows);
            assertEquals(lines(table.askAsBroker("SELECT MAX(big) FROM events")), "9007199254740993");
        }
    }

    @Test
    public void olderRowsAreReadInTheFormatsOfANewColumn() throws Exception {
        JsonNode definition = Json.of("{'columns':{'day':'TIMESTAMP','price':'DOUBLE'},"
                + "'config':{'dateFormats':{'day':['dd/MM/yyyy']},"
                + "'numberFormats':{'price':{'decimal':',','thousands':'.'}}}}");
        List<String> records = List.of(Json.text("{'day':'02/03/2026','price':'1.234'}"));
        try (QueriedTable table = new QueriedTable(definition, Index.NONE)
                .add(State.SEALED, records)
                .add(State.RELOADED, TestTable.of("{'columns':{}}"), records)) {
            assertEquals(
                    lines(table.ask("SELECT \"day\", SUM(price) FROM events WHERE \"day\" > '2026-03-01' GROUP BY 1")),
                    "2026-03-02 00:00:00.0 2468.0");
        }
    }

    private static String lines(List<List<Object>> rows) {
        return rows.stream()
                .map(row -> row.stream().map(String::valueOf).collect(Collectors.joining(" ")))
                .collect(Collectors.joining("; "));
    }

    @Test
    public void aNumberIsNotReadWithoutNullHandling() {
        Failure failure = expectThrows(
                Failure.class, () -> _table.ask("SET enableNullHandling = false; SELECT AVG(n) FROM events"));
        assertTrue(failure.getMessage().contains("SET enableNullHandling = true"), failure.getMessage());
    }

    @Test
    public void anAliasMayHaveTheNameOfItsPath() throws IOException {
        assertAnswer("SELECT 0 - db.ms AS \"db.ms\" FROM events WHERE id < 3 ORDER BY 0 - db.ms", "-900.0; -800.0");
        assertAnswer("SELECT CAST(n AS INT) AS n, COUNT(*) FROM events WHERE id < 4 GROUP BY CAST(n AS INT)", "5 3");
    }

    @Test
    public void theFunctionsOfSavedSqlStillAnswer() throws IOException {
        assertAnswer(
                "SELECT conformCompare(svc, 'b'), conformString(conformObject(svc), '') FROM events WHERE id = 1",
                "-1 a");
    }

    @Test
    public void whatPinotWouldMisreadIsRefused() {
        Map.of("n BETWEEN SYMMETRIC 7 AND 5", "lower bound first", "svc LIKE ok", "must be a constant")
                .forEach((filter, message) -> {
                    Failure failure =
                            expectThrows(Failure.class, () -> _table.ask("SELECT id FROM events WHERE " + filter));
                    assertTrue(failure.getMessage().contains(message), failure.getMessage());
                });
    }

    private void assertAnswer(String sql, String expected) throws IOException {
        for (List<List<Object>> rows : List.of(_table.ask(sql), _consuming.ask(sql), _table.askAsBroker(sql))) {
            assertEquals(lines(rows), expected, sql);
        }
    }
}
