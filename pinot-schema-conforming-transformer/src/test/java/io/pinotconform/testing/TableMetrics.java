package io.pinotconform.testing;

import static org.testng.Assert.assertTrue;

import com.yammer.metrics.core.Gauge;
import com.yammer.metrics.core.MetricsRegistry;
import java.util.Map;
import java.util.TreeMap;
import org.apache.pinot.common.metrics.ServerMetrics;
import org.apache.pinot.spi.metrics.PinotMetricUtils;
import org.apache.pinot.spi.metrics.PinotMetricsRegistry;

/** A server's metrics, registered until this is closed. A table's counts last as long as the JVM. */
public final class TableMetrics implements AutoCloseable {
    private final PinotMetricsRegistry _registry = PinotMetricUtils.getPinotMetricsRegistry();

    public TableMetrics() {
        assertTrue(ServerMetrics.register(new ServerMetrics(_registry)));
    }

    /** The gauges of an offline table, by name. */
    public Map<String, Long> of(String table) {
        String prefix = "pinot.server." + table + "_OFFLINE.";
        Map<String, Long> values = new TreeMap<>();
        ((MetricsRegistry) _registry.getMetricsRegistry()).allMetrics().forEach((name, metric) -> {
            if (name.getName().startsWith(prefix)) {
                values.put(name.getName().substring(prefix.length()), (Long) ((Gauge<?>) metric).value());
            }
        });
        return values;
    }

    @Override
    public void close() {
        ServerMetrics.deregister();
    }
}
