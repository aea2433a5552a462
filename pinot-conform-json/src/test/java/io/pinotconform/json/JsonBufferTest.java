package io.pinotconform.json;

import static org.testng.Assert.assertEquals;
import static org.testng.Assert.assertTrue;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import org.testng.annotations.Test;

public class JsonBufferTest {
    @Test
    public void aTextWithManyEscapesIsNotCopiedForEach() {
        ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        String text = "a\n".repeat(50_000);
        JsonBuffer buffer = new JsonBuffer();
        long before = threads.getCurrentThreadAllocatedBytes();
        buffer.appendText(text);
        long allocated = threads.getCurrentThreadAllocatedBytes() - before;
        assertEquals(buffer.toString(), '"' + "a\\n".repeat(50_000) + '"');
        assertTrue(allocated < 20L * text.length(), allocated + " bytes");
    }
}
