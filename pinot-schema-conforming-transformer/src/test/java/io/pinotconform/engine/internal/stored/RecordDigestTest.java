package io.pinotconform.engine.internal.stored;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.testng.Assert.assertEquals;
import static org.testng.Assert.assertNotEquals;

import io.pinotconform.config.internal.KeyPattern;
import io.pinotconform.testing.Json;
import java.util.List;
import org.testng.annotations.DataProvider;
import org.testng.annotations.Test;

public class RecordDigestTest {
    @DataProvider
    public Object[][] pairs() {
        return new Object[][] {
            {"{'a':1.50,'b':[2e2]}", "{ 'b':[200], 'a':1.5 }", true},
            {"{'a':1,'a':2}", "{'a':2}", true},
            {"{'h.s':1,'h':{'x':2}}", "{'h':{'s':1,'x':2}}", true},
            {"{'h.s':1}", "{'h':{'s':1}}", true},
            {"{'k':{'t':1},'k.t.u':2}", "{}", true},
            {"{'l':[{'pw':1},{'m':{'pw':1}}],'pw':2}", "{'l':[{},{}]}", true},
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
    public void ignoresKeyOrderSpellingAndDroppedPaths(String original, String restored, boolean equal) {
        assertEquals(
                digest(original, List.of(KeyPattern.of("k.*"), KeyPattern.of("**.pw")), false)
                        == digest(restored, List.of(), false),
                equal);
    }

    @Test
    public void canTellADottedKeyFromANestedOne() {
        assertEquals(digest("{'h.s':1}", List.of(), true), digest("{'h.s':1.0}", List.of(), true));
        assertNotEquals(digest("{'h.s':1}", List.of(), true), digest("{'h':{'s':1}}", List.of(), true));
    }

    private static long digest(String record, List<KeyPattern> drops, boolean spellingCounts) {
        return new RecordDigest(drops, spellingCounts).of(Json.text(record).getBytes(UTF_8));
    }
}
