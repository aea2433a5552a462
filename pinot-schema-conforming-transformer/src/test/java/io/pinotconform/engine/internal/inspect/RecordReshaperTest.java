package io.pinotconform.engine.internal.inspect;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.testng.Assert.assertEquals;
import static org.testng.Assert.assertNull;

import io.pinotconform.config.internal.BlockOptions;
import java.io.IOException;
import org.apache.pinot.spi.utils.JsonUtils;
import org.testng.annotations.DataProvider;
import org.testng.annotations.Test;

/** JSON is written with single quotes, and with a backquote for a quote inside a string. */
public class RecordReshaperTest {
    private static final String PARSE = "'fieldPathsToParse':['log']";
    private static final String PAIRS = "'keyValueArrays':['a']";
    private static final String NAMED = "'patternsToRedact':['email','ipv4','card']";

    @DataProvider
    Object[][] records() {
        return new Object[][] {
            {PARSE, "{'log':' {`a`: 1.50}\\n','b':'{}'}", "{'log':{'a':1.50},'b':'{}'}"},
            {PARSE, "{'log':['{}','[1]','{} x','{`a`:','',1]}", "{'log':[{},'[1]','{} x','{`a`:','',1]}"},
            {PARSE, "{'l\\u006fg':'{`in`:`{}`}'}", "{'l\\u006fg':{'in':'{}'}}"},
            {PARSE, "{'log':'{`a`:`\\ud800?`}'}", "{'log':{'a':'\\ud800?'}}"},
            {"'fieldPathsToParse':['log.**']", "{'log':'{`in`:`{}`}','log.x':'{}'}", "{'log':{'in':{}},'log.x':{}}"},
            {PAIRS, "{'a':[{'value':1,'key':'x.y'},{'key':'z','value':{}}]}", "{'a':{'x.y':1,'z':{}}}"},
            {PAIRS, "{'a':[],'b':[]}", "{'a':{},'b':[]}"},
            {"'keyValueArrays':['**']", "{'a':[],'b':[1]}", "{'a':[],'b':[1]}"},
            {PAIRS, "{'a':[{'Key':'Name','Value':'web'}]}", "{'a':{'Name':'web'}}"},
            {
                PAIRS + ",'fieldPathsToDrop':['a.pw']",
                "{'a':[{'Key':'pw','Value':'s','n':1}]}",
                "{'a':[{'Key':'pw','Value':null,'n':1}]}"
            },
            {PAIRS + ",'fieldPathsToParse':['a.x']", pair("{'stringValue':'{`n`:1}'}"), "{'a':{'x':{'n':1}}}"},
            {PARSE + ",'keyValueArrays':['log.a']", "{'log':'{`a`:[{`key`:`k`,`value`:2}]}'}", "{'log':{'a':{'k':2}}}"},
            {
                PAIRS + ",'fieldPathsToDrop':['a.pw'],'fieldPathsToHash':['a.u']",
                "{'a':[{'value':'s','key':'pw'},{'key':'pw','value':'t'},{'key':'u','value':{'intValue':'7'}}]}",
                "{'a':[{'value':null,'key':'pw'},{'key':'pw','value':null},"
                        + "{'key':'u','value':{'intValue':'[redacted]'}}]}"
            },
            {NAMED, "{'a@b.co':1,'c@d.co':2,'[redacted]':3}", "{'[redacted]#2':1,'[redacted]#3':2,'[redacted]':3}"},
            {"'patternsToRedact':['[a-z]+']", "{'k':'ab 1 cd'}", "{'k':'[redacted] 1 [redacted]'}"},
            {"'patternsToRedact':['ab','bc','x*']", "{'k':'1abc2'}", "{'k':'1[redacted]2'}"},
            {"'patternsToRedact':['\\\\ba']", "{'k':'aaaaaaaaaaaa.'}", "{'k':'[redacted]'}"},
        };
    }

    @Test(dataProvider = "records")
    public void reshapesOnceAndForAll(String options, String record, String expected) throws IOException {
        RecordReshaper reshaper = reshaper(options);
        byte[] once = reshaper.reshape(json(record));
        assertEquals(new String(once, UTF_8), new String(json(expected), UTF_8));
        assertEquals(reshaper.reshape(once), once);
    }

    @DataProvider
    Object[][] typedValues() {
        return new Object[][] {
            {"{'stringValue':'7'}", "'7'"},
            {"{'intValue':'-9223372036854775808'}", "-9223372036854775808"},
            {"{'intValue':7}", "7"},
            {"{'intValue':'07'}", "{'intValue':'07'}"},
            {"{'intValue':'9223372036854775808'}", "{'intValue':'9223372036854775808'}"},
            {"{'boolValue':false}", "false"},
            {"{'doubleValue':1.50}", "1.50"},
            {"{'doubleValue':'NaN'}", "{'doubleValue':'NaN'}"},
            {"{'bytesValue':'AQ=='}", "'AQ=='"},
            {"{'stringValue':'s','unit':1}", "{'stringValue':'s','unit':1}"},
            {"{'arrayValue':{}}", "[]"},
            {"{'arrayValue':{'values':[{'intValue':'1'},{'kvlistValue':{}}]}}", "[1,{}]"},
            {"{'kvlistValue':{'values':[{'key':'k','value':{'boolValue':true}}]}}", "{'k':true}"},
        };
    }

    @Test(dataProvider = "typedValues")
    public void unwrapsTypedValues(String value, String expected) throws IOException {
        reshapesOnceAndForAll(PAIRS, pair(value), "{'a':{'x':" + expected + "}}");
    }

    @DataProvider
    Object[] lossyArrays() {
        return new Object[] {
            "{'a':[{'key':'x','value':1},{'key':'\\u0078','value':2}]}",
            "{'a':[{'key':'x','value':1,'type':'int'}]}",
            "{'a':[{'key':'x','value':1,'value':2}]}",
            "{'a':[{'key':'x'}]}",
            "{'a':[{'key':1,'value':1}]}",
            "{'a':[{'key':'x','value':1},null]}",
            pair("{'kvlistValue':{'values':[{'key':'k','value':1},{'key':'k','value':2}]}}"),
            pair("{'arrayValue':{'values':[],'more':1}}"),
        };
    }

    @Test(dataProvider = "lossyArrays")
    public void anArrayThatWouldLoseAnythingStays(String record) throws IOException {
        reshapesOnceAndForAll(PAIRS, record, record);
    }

    @DataProvider
    Object[][] texts() {
        return new Object[][] {
            {"to <first.last+x\\u0040mail.example.com>.", "to <#>."},
            {"jörg@bücher.de, pkg@1.2.3, @all", "#, pkg@1.2.3, @all"},
            {"ip_10.0.0.255:80, 1.2.3.4.", "ip_#:80, #."},
            {"1.2.3.256 1.3.6.1.4.1 1.2.3", "1.2.3.256 1.3.6.1.4.1 1.2.3"},
            {"4111111111111111, 4111 1111 1111 1111 12 25", "#, # 12 25"},
            {"7 3782-822463-10005", "7 #"},
            {
                "4111111111111112 a4111111111111111f 1709283600000000004",
                "4111111111111112 a4111111111111111f 1709283600000000004"
            },
        };
    }

    @Test(dataProvider = "texts")
    public void redactsByName(String text, String expected) throws IOException {
        reshapesOnceAndForAll(NAMED, "{'m':['" + text + "']}", "{'m':['" + expected.replace("#", "[redacted]") + "']}");
    }

    @Test
    public void limitsHoldAfterExpansion() throws IOException {
        byte[] deep = json("{'log':'" + "{`a`:".repeat(400) + "1" + "}".repeat(400) + "'}");
        assertNull(reshaper(PARSE + ",'maxDepth':400").reshape(deep));
        assertEquals(reshaper(PARSE + ",'maxDepth':401").reshape(deep).length, deep.length - 802);
        assertNull(reshaper("'patternsToRedact':['x'],'maxRecordBytes':17").reshape(json("{'a':'x'}")));
        assertEquals(reshaper("'patternsToRedact':['x'],'maxRecordBytes':18").reshape(json("{'a':'x'}")).length, 18);
    }

    private static String pair(String value) {
        return "{'a':[{'key':'x','value':" + value + "}]}";
    }

    private static RecordReshaper reshaper(String options) throws IOException {
        return new RecordReshaper(BlockOptions.parse(JsonUtils.bytesToJsonNode(json("{" + options + "}"))));
    }

    private static byte[] json(String text) {
        return text.replace('\'', '"').replace("`", "\\\"").getBytes(UTF_8);
    }
}
