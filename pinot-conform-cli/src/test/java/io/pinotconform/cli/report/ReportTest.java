package io.pinotconform.cli.report;

import static org.testng.Assert.assertEquals;
import static org.testng.Assert.assertFalse;
import static org.testng.Assert.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.io.StringWriter;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.testng.annotations.Test;

public class ReportTest {
    private static final String MARKUP = "<img src=x onerror=\"alert(1)\">";
    private static final Report REPORT = new Report(
            MARKUP,
            MARKUP,
            Instant.EPOCH,
            Duration.ofMillis(1500),
            MARKUP,
            0,
            List.of(
                    new Report.FileReport(
                            MARKUP,
                            Report.Status.FAILED,
                            new Counts(1500, 1400, 60, 30, 10, 7, 0, Map.of(MARKUP, 2L, "n", 3L))),
                    new Report.FileReport(
                            "b", Report.Status.NOT_LOADED, new Counts(5, 4, 1, 0, 0, 0, 0, Map.of("n", 4L)))),
            List.of(new Report.RejectReport(MARKUP, 7, MARKUP)),
            List.of(new Report.Misfit(MARKUP, MARKUP, 8, MARKUP)));

    @Test
    public void theJsonHasTotalsAndEachFile() {
        JsonNode json = REPORT.toJson();
        assertEquals(
                List.of("recordsRead", "rowsLoaded", "rejected", "filtered", "duplicates").stream()
                        .map(name -> json.get(name).asLong())
                        .toList(),
                List.of(1505L, 1404L, 61L, 30L, 10L));
        assertEquals(json.at("/misfits/n").asLong(), 7);
        assertEquals(json.at("/files/1/rowsLoaded").asLong(), 4);
        assertEquals(json.at("/files/1/status").asText(), "not_loaded");
        assertEquals(json.get("status").asText(), "failed");
    }

    @Test
    public void thePageHasTheSameFactsAndKeepsTextAsText() throws IOException {
        StringWriter page = new StringWriter();
        ReportPage.write(REPORT, page);
        for (String fact : List.of("<b>1,505</b>", "<b>1,404</b>", "not loaded", "n: 4", "&lt;img src", "--good:")) {
            assertTrue(page.toString().contains(fact), fact);
        }
        assertFalse(page.toString().contains("<img") || page.toString().contains("://"), page.toString());
    }
}
