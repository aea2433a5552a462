package io.pinotconform.it.paths;

import static org.testng.Assert.assertEquals;
import static org.testng.Assert.assertTrue;
import static org.testng.Assert.expectThrows;

import io.pinotconform.it.paths.QueriedTable.Index;
import io.pinotconform.it.paths.QueriedTable.State;
import io.pinotconform.testing.Json;
import io.pinotconform.testing.Segments;
import io.pinotconform.testing.TestTable;
import java.util.List;
import org.testng.annotations.AfterClass;
import org.testng.annotations.BeforeClass;
import org.testng.annotations.DataProvider;
import org.testng.annotations.Test;

/** What is read after a join, a sort, a window or a UNION, from rows that are older than their columns. */
public class LaterStagesTest {
    private static final List<String> RECORDS =
            List.of(Json.text("{'id':1,'n':7,'tags':['a']}"), Json.text("{'id':2}"), Json.text("{'id':3,'n':7}"));

    private TestTable _older;
    private QueriedTable _table;

    @BeforeClass
    void addColumns() throws Exception {
        _older = TestTable.of("{'columns':{'id':'INT'}}");
        _table = new QueriedTable(Json.of("{'columns':{'id':'INT','n':'INT'}}"), Index.NONE)
                .add(State.NOT_RELOADED, _older, RECORDS)
                .add(State.SEALED, List.of(Json.text("{'id':4,'n':5}"), Json.text("{'id':5}")));
    }

    @AfterClass
    void close() throws Exception {
        _table.close();
    }

    @Test
    public void aColumnIsPassedOnAsNullWhereTheSegmentLacksIt() {
        assertEquals(
                _table.ask("SELECT conformStored(n) FROM events ORDER BY id").toString(),
                "[[null], [null], [null], [5], [null]]");
    }

    @Test
    public void atTheScanOurFunctionsLookThroughIt() {
        String sql = _table.printed("SELECT n FROM events ORDER BY id");
        assertTrue(sql.contains(", \"events\".\"n\","), sql);
        assertEquals(
                _table.ask(sql.replace(", \"events\".\"n\",", ", conformStored(\"events\".\"n\"),"))
                        .toString(),
                "[[7], [null], [7], [5], [null]]");
    }

    @DataProvider
    Object[][] questions() {
        return new Object[][] {
            {"SELECT n FROM (SELECT * FROM events ORDER BY id LIMIT 2) v", "[[7], [null]]"},
            {"SELECT r.n FROM ids LEFT JOIN events r ON r.id = ids.n - 1 ORDER BY ids.n", "[[null], [7], [null]]"},
            {"SELECT id FROM events WHERE id IN (SELECT 1 AS one) OR n IS NULL ORDER BY id", "[[1], [2]]"},
            {"SELECT COUNT(n) OVER (ORDER BY id) FROM events", "[[1], [1], [2]]"},
            {"SELECT n FROM (SELECT * FROM events UNION SELECT * FROM events) v ORDER BY id", "[[7], [null], [7]]"},
            {"SELECT n, COUNT(*) FROM events a JOIN events b USING (n) GROUP BY n", "[[7, 4]]"},
            {"SELECT id FROM events NATURAL JOIN (SELECT 7 AS n) s ORDER BY id", "[[1], [3]]"},
            {"SELECT n FROM events FULL JOIN (SELECT 8 AS n) s USING (n) WHERE n > 7", "[[8]]"}
        };
    }

    @Test(dataProvider = "questions")
    public void aLaterStageSeesNoDefault(String sql, String rows) throws Exception {
        try (OtherEngine engine = new OtherEngine(
                _table.table().schema(),
                Segments.store(_older, String.join("\n", RECORDS)).rows(),
                "n")) {
            assertEquals(
                    engine.ask(_table.printed("SET useMultistageEngine = true; " + sql))
                            .toString(),
                    rows);
        }
    }

    @Test
    public void aRecordIsRestoredBeforeAnOuterJoin() {
        String sql = _table.printed("SELECT r.\"$record\" FROM events a LEFT JOIN events r ON a.id = r.n");
        assertTrue(sql.indexOf("conformRestore(") > sql.indexOf("LEFT JOIN (SELECT"), sql);
    }

    @Test
    public void exceptAndIntersectRefuseAMultiValueColumn() throws Exception {
        try (QueriedTable table = new QueriedTable(Json.of("{'columns':{'id':'INT','tags':'STRING[]'}}"), Index.NONE)) {
            for (String sql : List.of(
                    "SELECT * FROM events EXCEPT SELECT * FROM events",
                    "SELECT tags FROM events INTERSECT SELECT tags FROM events")) {
                String message = expectThrows(RuntimeException.class, () -> table.printed(sql))
                        .getMessage();
                assertTrue(message.contains("multi-value column 'tags'"), message);
            }
        }
    }
}
