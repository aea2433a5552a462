package io.pinotconform.cli.example;

import static org.testng.Assert.assertEquals;
import static org.testng.Assert.assertFalse;
import static org.testng.Assert.assertTrue;

import java.io.IOException;
import java.util.List;
import org.testng.annotations.DataProvider;
import org.testng.annotations.Test;

public class RecordComparisonTest {
    @DataProvider
    public Object[][] pairs() {
        return new Object[][] {
            {"{'a':1.50,'b':[2e2]}", "{ 'b':[200], 'a':1.5 }", true},
            {"{'a':1,'a':2}", "{'a':2}", true},
            {"{'h.s':1,'h':{'x':2}}", "{'h':{'s':1,'x':2}}", true},
            {"{'h.s':1}", "{'h':{'s':1}}", true},
            {"{'k':{'t':1},'k.t.u':2}", "{}", true},
            {"{'l':[{'pw':1},{'m':{'pw':1}}],'pw':2}", "{'l':[{},{}]}", true},
            {"{'x.y':1}", "{'x':{'y':1}}", false},
            {"{'h.s':1}", "{'h':{'s':'1'}}", false},
            {"{'h.s':1,'h':{'s':1}}", "{'h':{'s':1}}", false},
            {"{'h':{}}", "{}", false},
            {"{'a':null}", "{}", false},
            {"{'a':true}", "{'a':'true'}", false},
            {"{'a':[1,2]}", "{'a':[2,1]}", false},
            {"{'a':9007199254740993}", "{'a':9007199254740992}", false},
            {"{'a':0.10000000000000000001}", "{'a':0.1}", false},
            {"{}", "{'a':1}", false},
            {"{'pw':1}", "{'pw':1}", false},
            {"{'k':{'t':1}}", "{'k':{}}", false},
        };
    }

    @Test(dataProvider = "pairs")
    public void followsThePromisesEquality(String original, String restored, boolean equal) throws IOException {
        RecordComparison comparison = new RecordComparison(List.of("h.s"), List.of("k.*", "**.pw"));
        assertEquals(comparison.matches(original.replace('\'', '"'), restored.replace('\'', '"')), equal);
    }

    @Test
    public void withoutColumnPathsEverySpellingCounts() throws IOException {
        RecordComparison comparison = new RecordComparison(List.of(), List.of());
        assertTrue(comparison.matches("{\"h.s\":1}", "{\"h.s\":1.0}"));
        assertFalse(comparison.matches("{\"h.s\":1}", "{\"h\":{\"s\":1}}"));
    }
}
