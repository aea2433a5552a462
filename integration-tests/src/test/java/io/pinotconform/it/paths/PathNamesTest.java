package io.pinotconform.it.paths;

import static org.testng.Assert.assertEquals;
import static org.testng.Assert.assertTrue;
import static org.testng.Assert.expectThrows;

import io.pinotconform.it.paths.QueriedTable.Index;
import io.pinotconform.it.paths.QueriedTable.State;
import io.pinotconform.query.ParsedQuery;
import io.pinotconform.testing.Json;
import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;
import org.apache.pinot.common.request.PinotQuery;
import org.apache.pinot.sql.parsers.CalciteSqlParser;
import org.apache.pinot.sql.parsers.SqlCompilationException;
import org.testng.annotations.AfterClass;
import org.testng.annotations.BeforeClass;
import org.testng.annotations.DataProvider;
import org.testng.annotations.Test;

/** Which names are paths, on a folder, on a broker and in a query that Pinot has parsed. */
public class PathNamesTest {
    private QueriedTable _table;

    @BeforeClass
    void load() throws Exception {
        _table = new QueriedTable(Json.of("{'columns':{'status':'INT','ts':'LONG','host':'STRING'}}"), Index.NONE)
                .add(
                        State.SEALED,
                        Stream.of(
                                        "{'status':200,'events':{'status':'up'},'ts':1700000040000,"
                                                + "'host':'a','ms':251}",
                                        "{'status':500,'events.status':'down','ts':1700000160000,'host':'a','ms':7}")
                                .map(Json::text)
                                .toList());
    }

    @AfterClass
    void close() throws IOException {
        _table.close();
    }

    @DataProvider
    Object[][] names() {
        return new Object[][] {
            {"SELECT \"events.status\" FROM events ORDER BY ts", "[[up], [down]]"},
            {"SELECT events.status, events.\"events.status\" FROM events ORDER BY ts", "[[200, up], [500, down]]"},
            {"SELECT e.ms FROM events AS e WHERE e.status = 500", "[[7]]"},
            {"SELECT \"default\".events.status FROM events ORDER BY 1 DESC LIMIT 1", "[[500]]"},
            {"SELECT status AS Code FROM events ORDER BY code DESC", "[[500], [200]]"},
            {"SELECT host, SUM(ms) AS Total FROM events GROUP BY host HAVING total > 9", "[[a, 258.0]]"},
            {"SELECT STATUS, $docId FROM events WHERE ms = 7", "[[500, 1]]"},
        };
    }

    @Test(dataProvider = "names")
    public void aNameMeansWhatItsScopeSays(String sql, String rows) {
        assertEquals(_table.ask(sql).toString(), rows);
        assertEquals(_table.askAsBroker(sql).toString(), rows);
    }

    @Test
    public void gapfillNamesItsResultColumns() {
        String sql = "SELECT GAPFILL(ts, '1:MILLISECONDS:EPOCH', '1700000040000', '1700000220000', '1:MINUTES',"
                + " FILL(took, 'FILL_PREVIOUS_VALUE'), TIMESERIESON(h)) AS t,"
                + " host AS h, CAST(ms AS LONG) AS took FROM events LIMIT 9";
        assertEquals(_table.askAsBroker(sql).stream().map(row -> row.get(2)).toList(), List.of(251L, 251L, 7L));
        String sums = "SELECT GAPFILL(ts, '1:MILLISECONDS:EPOCH', '1700000040000', '1700000220000', '1:MINUTES',"
                + " FILL(took, 'FILL_PREVIOUS_VALUE'), TIMESERIESON(host)) AS t, host, took"
                + " FROM (SELECT ts, host, SUM(ms) AS took FROM events GROUP BY ts, host LIMIT 9) LIMIT 9";
        assertEquals(_table.askAsBroker(sums).stream().map(row -> row.get(2)).toList(), List.of(251.0, 251.0, 7.0));
    }

    @Test
    public void aParsedQueryGetsWhatItsSqlWould() {
        String sql = "SELECT host, MAX(ms) AS most, COUNT(*) FILTER (WHERE status <> 200) FROM events WHERE ms IN"
                + " (7, 251) AND host NOT LIKE 'z_'"
                + " GROUP BY host HAVING SUM(CASE WHEN ms > 9 THEN CAST(ms AS LONG) ELSE 0 END) > 1"
                + " ORDER BY most DESC";
        PinotQuery parsed = CalciteSqlParser.compileToPinotQueryWithoutRewrites(sql);
        ParsedQuery.rewrite(parsed, _table.tables());
        PinotQuery printed = CalciteSqlParser.compileToPinotQueryWithoutRewrites(_table.printed(sql));
        printed.unsetQueryOptions();
        parsed.unsetQueryOptions();
        assertEquals(parsed, printed);
        ParsedQuery.rewrite(parsed, _table.tables());
        assertEquals(parsed, printed, "It was rewritten twice");
    }

    @Test
    public void aParsedNameThatHasTwoMeaningsIsRefused() {
        PinotQuery parsed = CalciteSqlParser.compileToPinotQueryWithoutRewrites("SELECT \"events.status\" FROM events");
        String message = expectThrows(SqlCompilationException.class, () -> ParsedQuery.rewrite(parsed, _table.tables()))
                .getMessage();
        assertTrue(message.endsWith("Write \"status\" or \"events.events.status\"."), message);
    }
}
