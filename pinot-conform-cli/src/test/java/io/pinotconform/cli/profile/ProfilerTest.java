package io.pinotconform.cli.profile;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.testng.Assert.assertEquals;
import static org.testng.Assert.assertFalse;
import static org.testng.Assert.assertTrue;

import java.io.IOException;
import java.util.List;
import java.util.UUID;
import java.util.function.IntFunction;
import org.testng.annotations.DataProvider;
import org.testng.annotations.Test;

public class ProfilerTest {
    private static Profile profile(int records, IntFunction<String> singleQuoted) throws IOException {
        Profiler profiler = new Profiler();
        for (int i = 0; i < records; i++) {
            profiler.add(singleQuoted.apply(i).replace('\'', '"').getBytes(UTF_8), false);
        }
        return profiler.finish();
    }

    @Test
    public void measuresEachPathInEitherSpelling() throws IOException {
        Profile profile = profile(1000, i -> switch (i % 4) {
            case 0 -> "{'a':{'b':%d}}".formatted(1000 + i);
            case 1 -> "{'a.b':'v%03d'}".formatted(i % 40);
            case 2 -> "{'a':{'b':null}}";
            default -> "{}";
        });
        PathStats path = profile.paths().get("a.b");
        assertEquals(profile.fill(path), 0.5);
        assertEquals(path.values().describeKinds(), "text 33%, integer 33%, null 33%");
        assertEquals((double) path.values().distinct(), 260, 13);
        assertEquals(List.of(path.values().minLength(), path.values().maxLength()), List.of(4, 4));
        assertEquals(path.bytes(), 250 * ("'b':1000".length() + "'a.b':'v001'".length() + "'b':null".length()));
        assertEquals(path.examples(), List.of("1000", "1004", "1008"));
    }

    @DataProvider
    Object[][] keysThatAreData() {
        return new Object[][] {
            {(IntFunction<String>) i -> String.valueOf(i % 30)},
            {(IntFunction<String>) i -> new UUID(i * 7919L, i).toString()},
            {(IntFunction<String>) i -> "web-" + i % 12 + ".example.org"},
            {(IntFunction<String>) i -> "10.0.0." + i % 20},
            {(IntFunction<String>) i -> "2026-01-%02d".formatted(1 + i % 28)},
            {(IntFunction<String>) i -> "user_" + (1000 + i)},
            {(IntFunction<String>) i -> "name" + (char) ('g' + i % 20) + (char) ('g' + i / 20 % 20)}
        };
    }

    @Test(dataProvider = "keysThatAreData")
    public void keysThatAreDataFoldIntoOnePattern(IntFunction<String> key) throws IOException {
        Profile profile = profile(3000, i -> "{'by':{'total':1,'%s':{'n':%d}}}".formatted(key.apply(i), i));
        assertEquals(List.copyOf(profile.paths().keySet()), List.of("by", "by.*", "by.*.n", "by.total"));
        assertEquals(profile.paths().get("by.*.n").values().count(), 3000);
    }

    @Test
    public void fieldsWithDigitsAreNoData() throws IOException {
        String fields = "'p50':1,'p90':1,'p95':1,'p99':1,'sha256':1,'ipv4':1,'ipv6':1,'http2':1,'field_1':1,'facade':1";
        assertEquals(profile(10, i -> "{'m':{" + fields + "}}").paths().size(), 11);
    }

    @Test
    public void anyNumberOfPathsStaysBounded() throws IOException {
        Profile profile = profile(
                100_000,
                i -> "{'always':1,'k%s':{'x':1}}"
                        .formatted(Integer.toString(i, 26).replaceAll("\\d", "z$0z")));
        assertTrue(profile.overflowed());
        assertTrue(
                profile.paths().size() <= 2 * Profiler.MAX_PATHS,
                "paths: " + profile.paths().size());
        assertEquals(profile.fill(profile.paths().get("always")), 1.0);
    }

    @Test
    public void secretsHaveNoExamples() throws IOException {
        Profile profile = profile(
                1,
                i -> "{'apiKey':'k','credentials':{'user':'u'},'url':'db://me:hunter2@host',"
                        + "'hasPassword':true,'tokenCount':3,'bypass':'yes','users':[{'a':{'pwd':'p'}}]}");
        for (String hidden : List.of("apiKey", "credentials.user", "url")) {
            assertEquals(profile.paths().get(hidden).examples(), List.of(), hidden);
        }
        for (String shown : List.of("hasPassword", "tokenCount", "bypass")) {
            assertFalse(profile.paths().get(shown).isHidden(), shown);
        }
        assertEquals(profile.paths().get("users").secretKeysInArrays().toString(), "[pwd]");
    }
}
