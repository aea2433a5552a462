package io.pinotconform.engine;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.testng.Assert.assertEquals;
import static org.testng.Assert.assertFalse;
import static org.testng.Assert.assertTrue;

import io.pinotconform.config.internal.KeySuffix;
import io.pinotconform.json.JsonScanner;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.apache.pinot.spi.utils.JsonUtils;
import org.testng.SkipException;
import org.testng.annotations.DataProvider;
import org.testng.annotations.Test;

/** The scanner against Jackson, by {@link ScannerOracle}. */
public class JsonScannerTest {
    private static final int MUTATIONS = 20_000;
    private static final String TOKENS =
            "{}[]\",:\\ \n\t0123456789.-+eEutfnx_\u0000\u001f\u007f\u0080\u00c3\u00ed\u00f4";

    @Test
    public void acceptsJsonTestSuite() throws IOException {
        String folder = System.getProperty("conform.jsontestsuite");
        if (folder == null) {
            throw new SkipException("Set -Dconform.jsontestsuite to a folder of JSONTestSuite's y_*.json files");
        }
        ScannerOracle oracle = new ScannerOracle();
        for (Path file : filesOf(Path.of(folder))) {
            assertTrue(oracle.check(Files.readAllBytes(file)), file.toString());
        }
    }

    @Test
    public void agreesWithJacksonOnMutatedRecords() throws IOException {
        Random random = new Random(1);
        List<String> seeds = new ArrayList<>();
        for (Path file : filesOf(Path.of("src/test/resources/fuzz-seeds"))) {
            seeds.add(Files.readString(file, ISO_8859_1));
        }
        ScannerOracle oracle = new ScannerOracle();
        int valid = 0;
        for (int i = 0; i < MUTATIONS; i++) {
            String seed = random.nextBoolean()
                    ? RandomJson.pick(random, seeds)
                    : new String(RandomJson.record(random).toString().getBytes(UTF_8), ISO_8859_1);
            byte[] bytes = mutate(new StringBuilder(seed), random).getBytes(ISO_8859_1);
            try {
                valid += oracle.check(bytes) ? 1 : 0;
            } catch (AssertionError | RuntimeException e) {
                throw new AssertionError("Input in hex: " + HexFormat.of().formatHex(bytes), e);
            }
        }
        assertTrue(valid > MUTATIONS / 10 && valid < MUTATIONS * 9 / 10, "both kinds are tried: " + valid);
    }

    private static String mutate(StringBuilder text, Random random) {
        for (int edits = random.nextInt(3); edits >= 0 && !text.isEmpty(); edits--) {
            int at = random.nextInt(text.length());
            int end = Math.min(text.length(), at + 1 + random.nextInt(12));
            char token = TOKENS.charAt(random.nextInt(TOKENS.length()));
            switch (random.nextInt(6)) {
                case 0 -> text.setCharAt(at, token);
                case 1 -> text.setCharAt(at, (char) random.nextInt(256));
                case 2 -> text.insert(at, token);
                case 3 -> text.deleteCharAt(at);
                case 4 -> text.insert(random.nextInt(text.length()), text.substring(at, end));
                default -> text.delete(at, random.nextInt(8) == 0 ? text.length() : end);
            }
        }
        return text.toString();
    }

    @DataProvider
    Object[][] whatOnlyJacksonsByteParserTakes() {
        return new Object[][] {
            {"an overlong slash", "22c0af22"},
            {"an overlong three-byte form", "22e080af22"},
            {"a code point past U+10FFFF", "22f490808022"},
            {"UTF-16", "7b007d00"}
        };
    }

    @Test(dataProvider = "whatOnlyJacksonsByteParserTakes")
    public void isStricterAboutUtf8(String what, String hex) throws IOException {
        byte[] bytes = HexFormat.of().parseHex(hex);
        assertFalse(JsonUtils.bytesToJsonNode(bytes).isMissingNode(), what);
        assertFalse(new ScannerOracle().check(bytes), what);
    }

    @Test
    public void takesOnlyAsciiDigitsInAnEscape() throws IOException {
        ScannerOracle oracle = new ScannerOracle();
        assertFalse(oracle.check("\"\\u000գ\"".getBytes(UTF_8)));
        assertFalse(oracle.check("\"\\\\\\uգ000\"".getBytes(UTF_8)));
        assertTrue(oracle.check("\"\\u000cգ \\\\u000գ\"".getBytes(UTF_8)));
    }

    @Test
    public void findsEveryStopAtEveryPlaceInAWord() throws IOException {
        ScannerOracle oracle = new ScannerOracle();
        for (int length = 0; length < 43; length++) {
            for (int value = 0; value < 256; value++) {
                String text = "a".repeat(length) + (char) value + "a".repeat(42 - length);
                boolean plain = value >= ' ' && value < 0x80 && value != '"' && value != '\\';
                assertEquals(oracle.check(("{\"" + text + "\":\"" + text + "\"}").getBytes(ISO_8859_1)), plain);
            }
        }
    }

    @Test
    public void seesTheWatchedWordInKeysOfEveryLength() {
        JsonScanner scanner = new JsonScanner(1, new KeySuffix("_noIndex")::endsPartOf, (byte) 'x');
        for (int length = 0; length < 43; length++) {
            for (String ending : List.of("_noIndex", "_noIndex.b", "_noIndexb", "")) {
                String key = '"' + "a".repeat(length) + ending + '"';
                for (int after = 0; after < 43; after++) {
                    byte[] in = (key + " ".repeat(after)).getBytes(UTF_8);
                    scanner.reset(in, in.length);
                    assertEquals(scanner.skipKey(0), key.length());
                    boolean watched = ending.equals("_noIndex") || ending.equals("_noIndex.b");
                    assertEquals(scanner.takeFlags(), watched ? JsonScanner.WATCHED : 0, key);
                }
            }
        }
    }

    private static List<Path> filesOf(Path folder) throws IOException {
        try (Stream<Path> files = Files.list(folder)) {
            List<Path> found = files.filter(file -> file.toString().endsWith(".json"))
                    .sorted()
                    .toList();
            assertFalse(found.isEmpty(), "no JSON files in " + folder);
            return found;
        }
    }
}
