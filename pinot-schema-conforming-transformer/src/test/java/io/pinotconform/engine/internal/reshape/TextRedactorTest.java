package io.pinotconform.engine.internal.reshape;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.testng.Assert.assertEquals;
import static org.testng.Assert.assertFalse;
import static org.testng.Assert.assertTrue;

import io.pinotconform.engine.internal.inspect.Emails;
import java.net.URLEncoder;
import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import org.testng.annotations.DataProvider;
import org.testng.annotations.Test;

/** A backquote stands for a backslash, and what must be redacted stands between « and ». */
public class TextRedactorTest {
    private static final TextRedactor NAMED = new TextRedactor(List.of("email", "ipv4", "card"));

    @DataProvider
    Object[] texts() {
        return new Object[] {
            "/login?u=«ann%40example.com»&next=%2Fhome",
            "%3Fu%3D«ann%2Blee%2540example%252ecom»%26a",
            "to%20«ann@example.com»%20now",
            "«j%C3%B6rg%40b%C3%BCcher.de», «j%F6rg%40b%FCcher.de», «j`xC3`xB6rg`x40example.com»",
            "«john%acme.com@relay.net»",
            "{\"e\":\"`u003c«ann`u0040example.com»`u003e`n«lee``u0040example.com»\"}",
            "«ann`u{40}example.com» «ann`U00000040example.com» «ann%u0040example.com»",
            "«`ud840`udc00%F0%A0%80%80@example.com» %F0%9F%98%80«ann@example.com»%F0%9F%98%80",
            "&lt;«ann&#64;example&#x2E;com»&gt; «j&ouml;rg&commat;example&period;com» «a&amp;#064example.com»",
            "CORP`«bob@example.com»",
            "a`n«4111111111111111»`n``t«4111111111111111»````r«4111111111111111»`f«4111111111111111»",
            "`u000a«4111111111111111» `x0a«4111111111111111» %0A«4111111111111111» %5Cn«4111111111111111»",
            "c%3D«4111%201111%2D1111%25201111»%26, «4111+1111%2B1111&nbsp;1111»",
            "100%«4111111111111111», 100%25«4111111111111111»",
            "ip%3D«10%2E0%2e0`u002e1»%3A80 %20«10.0.0.1»%20 `u0020«10&#46;0.0.1»",
            "50% & `q `u12 `u{ `xZ %4 %C3 %ff &#; &#x110000; &#99999999999; &nosuch; pkg%401.2.3"
                    + " a%414111111111111111b `",
        };
    }

    @Test(dataProvider = "texts")
    public void redactsThroughEscapesAndKeepsTheRest(String marked) {
        assertRedacts(NAMED, marked);
    }

    @Test
    public void anExpressionMatchesAsWrittenAndUnescaped() {
        assertRedacts(new TextRedactor(List.of("token=[^&]+")), "a%20b&«token%3Dx»%26c=%41");
        assertRedacts(new TextRedactor(List.of("token=\\S+")), "«token=a%20b» c");
        assertRedacts(new TextRedactor(List.of("\\b\\d{3}-\\d\\d-\\d{4}\\b")), "a`n«123%2D45-6789»`n");
        assertRedacts(new TextRedactor(List.of("\"pw\":\"[^\"]*\"")), "{«`\"pw`\":`\"x`\"»}");
    }

    @Test
    public void anyMixOfEscapesIsFound() {
        List<IntFunction<String>> forms = List.of(
                Character::toString,
                c -> String.format("%%%02X", c),
                c -> String.format("`u%04x", c),
                c -> String.format("``x%02x", c),
                c -> "&#" + c + ";");
        Random random = new Random(1);
        for (int i = 0; i < 300; i++) {
            String marked = "x <«ann@example.com»>,«4111 1111 1111 1111»,«10.0.0.1»:y"
                    .chars()
                    .mapToObj(c -> forms.get(c > 0x7F ? 0 : random.nextInt(forms.size()))
                            .apply(c))
                    .collect(Collectors.joining())
                    .replace('`', '\\');
            assertRedacts(NAMED, marked);
            assertRedacts(
                    NAMED,
                    URLEncoder.encode(marked.replace(' ', '-').replace("x-", "x,"), UTF_8)
                            .replace("%C2%AB", "«")
                            .replace("%C2%BB", "»"));
        }
    }

    @Test
    public void aProfileKnowsAnEscapedAddress() {
        assertTrue(Emails.areIn("/login?u=ann%2540example.com"));
        assertFalse(Emails.areIn("/pkg%401.2.3"));
    }

    private static void assertRedacts(TextRedactor redactor, String marked) {
        String text = marked.replace('`', '\\');
        String expected = text.replaceAll("«[^»]*»", TextRedactor.REPLACEMENT);
        assertEquals(redactor.redact(text.replaceAll("[«»]", "")), expected, marked);
        assertEquals(redactor.redact(expected), expected);
    }
}
