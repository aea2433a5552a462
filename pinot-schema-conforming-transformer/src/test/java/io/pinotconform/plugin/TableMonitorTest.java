package io.pinotconform.plugin;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.testng.Assert.assertEquals;
import static org.testng.Assert.assertFalse;
import static org.testng.Assert.assertTrue;

import io.pinotconform.testing.Ingestion;
import io.pinotconform.testing.Json;
import io.pinotconform.testing.Route;
import io.pinotconform.testing.TableMetrics;
import io.pinotconform.testing.TestTable;
import java.io.StringWriter;
import java.util.List;
import java.util.Map;
import org.apache.logging.log4j.Level;
import org.apache.logging.log4j.LogManager;
import org.apache.logging.log4j.core.Appender;
import org.apache.logging.log4j.core.Logger;
import org.apache.logging.log4j.core.appender.WriterAppender;
import org.testng.annotations.AfterClass;
import org.testng.annotations.BeforeClass;
import org.testng.annotations.Test;

public class TableMonitorTest {
    private TableMetrics _metrics;

    @BeforeClass
    void registerMetrics() {
        _metrics = new TableMetrics();
    }

    @AfterClass
    void deregisterMetrics() {
        _metrics.close();
    }

    @Test
    public void countsByTableAcrossRoutes() throws Exception {
        TestTable table = named("counted", "{'columns':{'http.status':'INT'}}");
        for (Route route : List.of(Route.DECODER, Route.ENRICHER)) {
            route.ingest(table, Json.text("{'http':{'status':'x'},'b_noIndex':1}"));
            route.ingest(table, Json.text("{'http':{'status':null}}"));
        }
        Route.DECODER.ingest(table, Json.text("[{},7,{'a':tru}]"));

        Map<String, Long> metrics = _metrics.of("counted");
        metrics.values().removeIf(count -> count == 0);
        assertEquals(
                metrics,
                Map.of(
                        "conformRecords", 5L,
                        "conformMisfits_http_status", 2L,
                        "conformIndexableExtrasBytes", 2L * (23 + 24) + 2,
                        "conformUnindexableExtrasBytes", 2L * 15,
                        "conformRejects_NOT_AN_OBJECT", 1L,
                        "conformRejects_BROKEN_JSON", 1L));
    }

    @Test
    public void newKeysAddNoMetrics() throws Exception {
        try (Ingestion ingestion = new Ingestion(Route.DECODER, named("bounded", "{'columns':{'a':'INT'}}"))) {
            int atStart = _metrics.of("bounded").size();
            for (int i = 0; i < 100; i++) {
                ingestion.ingest(
                        Json.text("{'a':'x%d','k%d':1}".formatted(i, i)).getBytes(UTF_8));
                ingestion.ingest(("broken " + i).getBytes(UTF_8));
            }
            assertEquals(_metrics.of("bounded").size(), atStart + 1, "one more, for the misfits of the column");
        }
    }

    @Test
    public void logsFewRejectsAndNoPayload() throws Exception {
        String log = logOfBrokenMessages(Route.DECODER);
        assertTrue(log.contains("logged_OFFLINE rejected a record (BROKEN_JSON)"), log);
        assertTrue(log.contains("byte offset 10"), log);
    }

    @Test
    public void logsTheClassOfADelegatesExceptionAndNotItsMessage() throws Exception {
        String log = logOfBrokenMessages(Route.WRAPPING_DECODER);
        assertTrue(log.contains("caused by com.fasterxml.jackson.core.JsonParseException."), log);
    }

    private static String logOfBrokenMessages(Route route) throws Exception {
        StringWriter log = new StringWriter();
        Appender appender =
                WriterAppender.newBuilder().setName("test").setTarget(log).build();
        appender.start();
        Logger logger = (Logger) LogManager.getLogger(TableMonitor.class);
        logger.addAppender(appender);
        logger.setAdditive(false);
        logger.setLevel(Level.WARN);
        try (Ingestion ingestion = new Ingestion(route, named("logged", "{'columns':{}}"))) {
            for (int i = 0; i < 1000; i++) {
                ingestion.ingest(Json.text("{'secret':hunter2}").getBytes(UTF_8));
            }
        } finally {
            logger.removeAppender(appender);
        }
        assertTrue(log.toString().lines().count() < 10, log.toString());
        assertFalse(log.toString().contains("hunter2") || log.toString().contains("secret"), log.toString());
        return log.toString();
    }

    private static TestTable named(String name, String definition) throws Exception {
        TestTable table = TestTable.of(definition);
        table.schema().setSchemaName(name);
        return TestTable.of(table.schema(), table.options(), Json.of("{}"));
    }
}
