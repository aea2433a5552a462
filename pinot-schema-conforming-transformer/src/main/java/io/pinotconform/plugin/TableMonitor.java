package io.pinotconform.plugin;

import com.google.common.util.concurrent.RateLimiter;
import io.pinotconform.engine.ConformListener;
import io.pinotconform.engine.Reject;
import io.pinotconform.engine.RejectReason;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.LongSupplier;
import org.apache.pinot.common.metrics.ServerMetrics;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Tells the operator what a route does, by metrics and by a log of rejects that is rate-limited and quotes no record.
 * It belongs to one thread. The counts are the table's, and outlive it.
 */
final class TableMonitor implements ConformListener {
    private static final Logger LOGGER = LoggerFactory.getLogger(TableMonitor.class);
    private static final double LOG_LINES_PER_SECOND = 0.1;

    /** By metric name. Names come from tables, columns and reasons, so no record can add to them. */
    private static final Map<String, LongAdder> COUNTS = new ConcurrentHashMap<>();

    private final String _table;
    private final LongAdder _records;
    private final LongAdder _cutStrings;
    private final LongAdder _indexableBytes;
    private final LongAdder _unindexableBytes;
    private final Map<RejectReason, LongAdder> _rejects = new EnumMap<>(RejectReason.class);
    private final Map<String, LongAdder> _misfits = new HashMap<>();
    private final RateLimiter _logRate = RateLimiter.create(LOG_LINES_PER_SECOND);
    private final RateLimiter _delegateLogRate = RateLimiter.create(LOG_LINES_PER_SECOND);
    private @Nullable LongAdder _repairs;
    private long _unlogged;

    TableMonitor(String table) {
        _table = table;
        _records = count(table, "conformRecords");
        _cutStrings = count(table, "conformCutStrings");
        _indexableBytes = count(table, "conformIndexableExtrasBytes");
        _unindexableBytes = count(table, "conformUnindexableExtrasBytes");
        // Shown from the start, so that an alert sees the first reject as a rise.
        Arrays.stream(RejectReason.values()).forEach(this::rejectCount);
    }

    /** A gauge over a running total, which costs a record less than marking one of Pinot's meters. */
    private static LongAdder count(String table, String metric) {
        // Pinot's own rules for Prometheus know the form TABLE.WORD.
        String name = table + "." + metric.replaceAll("\\W", "_");
        LongAdder count = COUNTS.computeIfAbsent(name, unused -> new LongAdder());
        ServerMetrics.get().setOrUpdateGauge(name, (LongSupplier) count::sum);
        return count;
    }

    private LongAdder rejectCount(RejectReason reason) {
        return _rejects.computeIfAbsent(reason, unused -> count(_table, "conformRejects_" + reason));
    }

    @Override
    public void conformed(int indexableBytes, int unindexableBytes) {
        _records.increment();
        _indexableBytes.add(indexableBytes);
        if (unindexableBytes > 0) {
            _unindexableBytes.add(unindexableBytes);
        }
    }

    @Override
    public void misfit(String column) {
        _misfits.computeIfAbsent(column, name -> count(_table, "conformMisfits_" + name))
                .increment();
    }

    @Override
    public void repaired() {
        if (_repairs == null) {
            _repairs = count(_table, "conformRepairs");
        }
        _repairs.increment();
    }

    @Override
    public void cutString() {
        _cutStrings.increment();
    }

    void delegateFailed(Exception failure) {
        if (_delegateLogRate.tryAcquire()) {
            LOGGER.warn(
                    "The delegate decoder of table {} threw {}. Its message is left out, as it may quote the record.",
                    _table,
                    Delegates.describe(failure));
        }
    }

    @Override
    public void rejected(Reject reject) {
        rejectCount(reject.reason()).increment();
        if (_logRate.tryAcquire()) {
            LOGGER.warn(
                    "Table {} rejected a record ({}): {} Rejects not logged since the last line: {}",
                    _table,
                    reject.reason(),
                    reject.message(),
                    _unlogged);
            _unlogged = 0;
        } else {
            _unlogged++;
        }
    }
}
