package io.pinotconform.plugin;

import com.google.common.util.concurrent.RateLimiter;
import io.pinotconform.engine.ConformListener;
import io.pinotconform.engine.Reject;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Logs rejects at a limited rate, and without their text. It belongs to one thread. */
final class RejectLog implements ConformListener {
    private static final Logger LOGGER = LoggerFactory.getLogger(RejectLog.class);
    private static final double LINES_PER_SECOND = 0.1;

    private final String _table;
    private final RateLimiter _rate = RateLimiter.create(LINES_PER_SECOND);
    private long _unlogged;

    RejectLog(String table) {
        _table = table;
    }

    @Override
    public void rejected(Reject reject) {
        if (_rate.tryAcquire()) {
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
