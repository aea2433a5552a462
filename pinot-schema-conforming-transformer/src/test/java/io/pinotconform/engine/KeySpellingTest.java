package io.pinotconform.engine;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.testng.Assert.assertEquals;
import static org.testng.Assert.assertTrue;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.pinotconform.testing.Json;
import io.pinotconform.testing.Outcome;
import io.pinotconform.testing.TestTable;
import java.io.IOException;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.apache.pinot.spi.data.readers.GenericRow;
import org.testng.annotations.DataProvider;
import org.testng.annotations.Test;

/** What {@code keepKeySpelling} stores, and that it gives the record back. */
public class KeySpellingTest {
    private static TestTable table(boolean unindexable) throws IOException {
        List<RandomTable.Column> columns = Stream.of("t.h.m STRING", "a.n INT", "a.j JSON", "a.j.k INT", "a.m MAP LONG")
                .map(column -> column.split(" ", 2))
                .map(column -> new RandomTable.Column(column[0], column[0], column[1], false))
                .toList();
        ObjectNode options =
                (ObjectNode) Json.of("{'keepKeySpelling':true,'columnKeySpellings':{'t.h.m':['t','h.m']}}");
        return new RandomTable(columns, List.of(), List.of(), unindexable, "", false, options).build();
    }

    /** A record, a column that it fills, and what its spelling leaves in the extras. */
    @DataProvider
    Object[][] records() {
        return new Object[][] {
            {"{'t':{'h.m':'GET'}}", "t.h.m", "{}"},
            {"{'t':{'h\\u002em':'GET'}}", "t.h.m", "{}"},
            {"{'t.h':{'m':'GET'}}", "t.h.m", "{'t.h':{'m':'GET'}}"},
            {"{'t':{'h':{'m':'GET'}}}", "t.h.m", "{'t':{'h':{'m':'GET'}}}"},
            {"{'a':{'n':1}}", "a.n", "{}"},
            {"{'a.n':1}", "a.n", "{'a.n':1}"},
            {"{'a':{'j':{'x.y':1}}}", "a.j", "{}"},
            {"{'a.j':{'x':1,'k':2}}", "a.j.k", "{'a.j':{}}"},
            {"{'a.j':{}}", "a.j", "{'a.j':{}}"},
            {"{'a.j':{'x':1,'y_noIndex':2}}", "a.j", "{'a.j':{'y_noIndex':2}}"},
            {"{'a.j':[{'x':1}]}", "a.j", "{'a.j':[{'x':1}]}"},
            {"{'a.m':{'x':1}}", "a.m", "{'a.m':{}}"},
        };
    }

    @Test(dataProvider = "records")
    public void onlyADepartureIsStored(String record, String column, String kept) throws IOException {
        GenericRow row = conform(table(true), record, column);
        assertEquals(extras(row, "indexableExtras"), "{}");
        assertEquals(extras(row, "unindexableExtras"), Json.text(kept));
    }

    @Test(dataProvider = "records")
    public void aTableWithoutUnindexableExtrasUsesTheOthers(String record, String column, String kept)
            throws IOException {
        GenericRow row = conform(table(false), record, column);
        assertEquals(extras(row, "indexableExtras"), Json.text(kept));
    }

    @Test
    public void aParentThatHoldsNoMembersStaysBesideADottedKey() throws IOException {
        TestTable table = table(true);
        for (String parent : List.of("1", "null", "[]", "[{'n':2}]", "{}")) {
            conform(table, "{'a':" + parent + ",'a.n':1,'t':{'h':" + parent + ",'h.m':'GET'}}", "a.n");
        }
    }

    @Test
    public void turningItOnChangesNoOlderRow() throws IOException {
        Random random = new Random(15);
        for (int round = 0; round < 20; round++) {
            RandomTable table = RandomTable.next(random);
            ConformPlan before = table.build().plan();
            table.options().put("keepKeySpelling", true);
            ConformPlan after = table.build().plan();
            Conformer conformer = before.newConformer();
            for (int i = 0; i < 20; i++) {
                byte[] json = RandomJson.record(random).toString().getBytes(UTF_8);
                GenericRow row = conformer.conform(json, 0, json.length, new GenericRow());
                assertEquals(after.restore(row), before.restore(row));
            }
        }
    }

    private static GenericRow conform(TestTable table, String record, String filled) throws IOException {
        byte[] json = Json.text(record).getBytes(UTF_8);
        GenericRow row = table.plan().newConformer().conform(json, 0, json.length, new GenericRow());
        assertTrue(row.getValue(filled) != null && !row.isNullValue(filled), filled + " is null");
        new Outcome(table, List.of(row), List.of()).assertRestores(Json.text(record));
        return row;
    }

    private static String extras(GenericRow row, String column) {
        return row.getValue(column) == null || row.isNullValue(column)
                ? "{}"
                : row.getValue(column).toString();
    }
}
