package io.pinotconform.cli.load;

import static org.testng.Assert.assertEquals;

import org.testng.annotations.Test;

public class SizingTest {
    private static final long MB = 1 << 20;

    @Test
    public void theHeapBoundsTheBuildersAndTheirSegments() {
        assertEquals(Sizing.of(1024 * MB, 2, 9, null), new Sizing(9, 40 * MB, 2));
        assertEquals(Sizing.of(1024 * MB, 64, 9, null), new Sizing(9, 24 * MB, 3));
        assertEquals(Sizing.of(16384 * MB, 8, 9, null), new Sizing(9, 184 * MB, 8));
        assertEquals(Sizing.of(64 * MB, 8, 9, null), new Sizing(9, 4 * MB, 1));
        assertEquals(Sizing.of(1024 * MB, 64, 9, 100), new Sizing(9, 100 * MB, 1));
    }
}
