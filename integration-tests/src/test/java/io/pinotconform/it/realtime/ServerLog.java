package io.pinotconform.it.realtime;

import static org.testng.Assert.assertEquals;
import static org.testng.Assert.assertTrue;

import java.io.Closeable;
import java.io.StringWriter;
import java.util.List;
import org.apache.logging.log4j.Level;
import org.apache.logging.log4j.core.LoggerContext;
import org.apache.logging.log4j.core.appender.WriterAppender;
import org.apache.logging.log4j.core.config.LoggerConfig;
import org.apache.logging.log4j.core.layout.PatternLayout;

/** Collects all that Pinot and the plugin log, at every level and with stack traces, until it is closed. */
final class ServerLog implements Closeable {
    private static final List<String> PACKAGES = List.of("org.apache.pinot", "io.pinotconform");

    private final LoggerContext _context = LoggerContext.getContext(false);
    private final StringWriter _text = new StringWriter();
    private final WriterAppender _appender = WriterAppender.createAppender(
            PatternLayout.newBuilder().setPattern("%p %m%n%ex").build(), null, _text, "server", false, false);

    ServerLog() {
        _appender.start();
        for (String name : PACKAGES) {
            LoggerConfig logger = new LoggerConfig(name, Level.ALL, false);
            logger.addAppender(_appender, null, null);
            _context.getConfiguration().addLogger(name, logger);
        }
        _context.updateLoggers();
    }

    void assertHas(String text) {
        assertTrue(_text.toString().contains(text), "No '" + text + "' in " + _text);
    }

    void assertLacks(String text) {
        assertEquals(linesWith(text), List.of());
    }

    List<String> linesWith(String text) {
        return _text.toString().lines().filter(line -> line.contains(text)).toList();
    }

    @Override
    public void close() {
        PACKAGES.forEach(_context.getConfiguration()::removeLogger);
        _context.updateLoggers();
        _appender.stop();
    }
}
