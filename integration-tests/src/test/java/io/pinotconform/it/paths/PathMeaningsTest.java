package io.pinotconform.it.paths;

import static org.testng.Assert.assertEquals;
import static org.testng.Assert.assertTrue;
import static org.testng.Assert.expectThrows;

import io.pinotconform.cli.failure.Failure;
import io.pinotconform.it.paths.QueriedTable.Index;
import io.pinotconform.it.paths.QueriedTable.State;
import io.pinotconform.testing.Json;
import java.io.IOException;
import java.util.List;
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

    @BeforeClass
    void load() throws Exception {
        _table = new QueriedTable(
                Json.of(TABLE), Index.DEFAULT, RECORDS.stream().map(Json::text).toList());
    }

    @AfterClass
    void close() throws IOException {
        _table.close();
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
            {"n = 5", "1; 2; 3; 5"},
            {"n = '5'", "1; 3; 5"},
            {"big = 9007199254740993", "1"},
            {"zero = 0", "4"},
            {"tiny < 1", "5"},
            {"huge > 1", ""},
            {"ok = TRUE", "1; 2"},
            {"NOT ok", "3"},
            {"v = 1", "1; 4"},
            {"v <> 1", "1"},
            {"v NOT IN (1, 3)", "1"},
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
            {"CAST(n AS LONG) > 4.5", "true; true; true; false; null"},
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
    Object[] indexesOfEarlierConfigs() {
        return new Object[] {Index.NONE, Index.ONE_LEVEL};
    }

    @Test(dataProvider = "indexesOfEarlierConfigs")
    public void aFilterIsRightWhateverIndexTheSegmentHas(Index stored) throws Exception {
        try (QueriedTable table = new QueriedTable(
                Json.of(TABLE), stored, RECORDS.stream().map(Json::text).toList())) {
            for (State state : State.values()) {
                for (String filter : List.of("db.ms = 900", "db.ms IN (900, 7)", "db.ms > 850")) {
                    assertEquals(
                            table.askAsIf(Index.DEFAULT, state, "SELECT id FROM events WHERE " + filter),
                            List.of(List.of(1L)),
                            filter);
                }
            }
        }
    }

    @Test
    public void aNumberIsNotReadWithoutNullHandling() {
        Failure failure = expectThrows(
                Failure.class,
                () -> _table.ask(State.SEALED, "SET enableNullHandling = false; SELECT AVG(n) FROM events"));
        assertTrue(failure.getMessage().contains("SET enableNullHandling = true"), failure.getMessage());
    }

    private void assertAnswer(String sql, String expected) throws IOException {
        for (List<List<Object>> rows : List.of(
                _table.ask(State.SEALED, sql),
                _table.ask(State.CONSUMING, sql),
                _table.askAsPrinted(State.SEALED, sql))) {
            Stream<String> lines =
                    rows.stream().map(row -> row.stream().map(String::valueOf).collect(Collectors.joining(" ")));
            assertEquals(lines.collect(Collectors.joining("; ")), expected, sql);
        }
    }
}
