package io.pinotconform.testing;

import static org.testng.Assert.assertEquals;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Set;
import org.testng.annotations.DataProvider;
import org.testng.annotations.Test;

/** The other tests are only as strict as this comparison. */
public class RecordsTest {
    @DataProvider
    Object[][] pairs() {
        return new Object[][] {
            {"{'a':{'b':1},'c':2.50}", "{'c':25e-1,'a.b':1.0}", true},
            {"{'a.b':{'x':1}}", "{'a':{'b':{'x':1}}}", true},
            {"{'a':{'x':1}}", "{'a.x':1}", false},
            {"{'a':{'b':1},'a.b':1}", "{'a.b':1}", false},
            {"{'l':[{'a.b':1}]}", "{'l':[{'a':{'b':1}}]}", false},
            {"{'n':0.10000000000000000001}", "{'n':0.1}", false},
            {"{'n':1}", "{'n':'1'}", false},
            {"{'n':null}", "{}", false},
            {"{'n':{}}", "{}", false},
            {"{'l':[1,2]}", "{'l':[2,1]}", false},
            {"{'s':'\\ud800'}", "{'s':'?'}", false},
        };
    }

    @Test(dataProvider = "pairs")
    public void onlyAColumnsPathMayChangeItsSpelling(String left, String right, boolean equal) {
        assertEquals(Records.equal(Json.of(left), Json.of(right), Set.of("a.b")), equal);
    }

    @Test
    public void droppingFollowsTheRules() {
        JsonNode record = Json.of("{'p':1,'a':{'p.q':1},'l':[{'p':1},{}],'e':{},'x':{'d':1,'y':{'d':2}}}");
        assertEquals(
                Json.canonical(Records.lessDropped(record, List.of("**.p", "*.d"))),
                Json.text("{'e':{},'l':[{},{}],'x':{'y':{'d':2}}}"));
    }
}
