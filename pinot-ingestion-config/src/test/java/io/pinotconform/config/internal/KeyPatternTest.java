package io.pinotconform.config.internal;

import static org.testng.Assert.assertFalse;
import static org.testng.Assert.assertTrue;
import static org.testng.Assert.expectThrows;

import java.util.List;
import org.testng.annotations.DataProvider;
import org.testng.annotations.Test;

public class KeyPatternTest {
    @DataProvider
    Object[][] patterns() {
        return new Object[][] {
            {"a.b", List.of("a.b", "a.b.c", "a.b."), List.of("a", "a.bc", "x.a.b", "A.b", "a..b")},
            {"*.b", List.of("a.b", ".b", "b.b.c"), List.of("b", "a.a.b")},
            {"a.*", List.of("a.b", "a."), List.of("a")},
            {"**.b", List.of("b", "a.b", "a.a.a.b.c"), List.of("a", "ab")},
            {"a.**", List.of("a", "a.b.c"), List.of("b.a")},
            {"a.**.**.b.c", List.of("a.b.c", "a.b.b.c", "a.x.y.b.c"), List.of("a.b", "a.b.x.c")},
            {"a.".repeat(62) + "b", List.of("a.".repeat(62) + "b"), List.of("a.".repeat(63) + "b")},
        };
    }

    @Test(dataProvider = "patterns")
    public void coversWhatItMatchesAndAllBelow(String pattern, List<String> covered, List<String> spared) {
        covered.forEach(path -> assertTrue(KeyPattern.of(pattern).covers(path), path));
        spared.forEach(path -> assertFalse(KeyPattern.of(pattern).covers(path), path));
    }

    @Test
    public void onePartPastTheLimitIsRefused() {
        Exception refusal = expectThrows(IllegalArgumentException.class, () -> KeyPattern.of("a.".repeat(63) + "b"));
        assertTrue(refusal.getMessage().contains("63"), refusal.getMessage());
    }
}
