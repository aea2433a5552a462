package io.pinotconform.engine.internal.column;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.testng.Assert.assertEquals;

import io.pinotconform.testing.Json;
import io.pinotconform.testing.StandInJsonDecoder;
import java.io.IOException;
import org.apache.pinot.spi.data.readers.GenericRow;
import org.apache.pinot.spi.utils.JsonUtils;
import org.testng.annotations.DataProvider;
import org.testng.annotations.Test;

public class PinotJsonValuesTest {
    @DataProvider
    Object[] values() {
        return new Object[] {
            "true", "null", "'a'", "1.50", "99999999999999999999", "[]", "[1,null,[false]]", "{'z':{'y':true},'a':null}"
        };
    }

    @Test(dataProvider = "values")
    public void agreesWithPinotsConversion(String value) throws IOException {
        String json = Json.text(value);
        Object expected = new StandInJsonDecoder()
                .decode(("{\"v\":" + json + "}").getBytes(UTF_8), new GenericRow())
                .getValue("v");

        Object decoded = PinotJsonValues.of(JsonUtils.stringToObject(json, Object.class));

        assertEquals(JsonUtils.objectToString(decoded), JsonUtils.objectToString(expected));
        assertEquals(decoded == null ? null : decoded.getClass(), expected == null ? null : expected.getClass());
    }
}
