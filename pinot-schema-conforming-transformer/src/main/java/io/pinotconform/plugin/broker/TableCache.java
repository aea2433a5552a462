package io.pinotconform.plugin.broker;

import com.google.common.cache.CacheBuilder;
import com.google.common.cache.CacheLoader;
import com.google.common.cache.LoadingCache;
import com.google.common.util.concurrent.ThreadFactoryBuilder;
import io.pinotconform.query.PathTable;
import java.io.IOException;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.apache.commons.io.function.IOFunction;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * What a broker knows of each table. Reading happens on other threads, so a slow controller holds up no query for long.
 */
final class TableCache {
    /** A query with paths is rewritten by a definition that is at most this old, while the controller answers. */
    static final Duration MAX_AGE = Duration.ofSeconds(5);

    /** And this old while it does not. An older one may take a new column for a path, and miss its values. */
    static final Duration GRACE = Duration.ofMinutes(1);

    private static final Duration PATIENCE = Duration.ofSeconds(2);
    private static final int MAX_TABLES = 10_000;
    private static final int READERS = 4;
    private static final Logger LOGGER = LoggerFactory.getLogger(TableCache.class);

    private final IOFunction<String, Optional<PathTable>> _source;
    private final Duration _maxAge;
    private final Duration _grace;
    private final LoadingCache<String, Entry> _entries =
            CacheBuilder.newBuilder().maximumSize(MAX_TABLES).build(CacheLoader.from(Entry::new));
    private final Executor _readers = Executors.newFixedThreadPool(
            READERS,
            new ThreadFactoryBuilder()
                    .setDaemon(true)
                    .setNameFormat("pinot-conform-tables-%d")
                    .build());

    TableCache(IOFunction<String, Optional<PathTable>> source, Duration maxAge, Duration grace) {
        _source = source;
        _maxAge = maxAge;
        _grace = grace;
    }

    /** As it was last read, however long ago. Only a table's first queries wait. */
    @Nullable
    PathTable known(String name) {
        Entry entry = _entries.getUnchecked(name);
        return entry.get(!entry._wasRead);
    }

    /** Read again first, if it is too old. Null if that has failed for too long. */
    @Nullable
    PathTable current(String name) {
        Entry entry = _entries.getUnchecked(name);
        entry.get(true);
        return System.nanoTime() - entry._tableNanos < _grace.toNanos() ? entry._table : null;
    }

    private final class Entry {
        private final String _name;
        private volatile @Nullable PathTable _table;
        private volatile long _tableNanos;
        private volatile boolean _wasRead;
        private @Nullable CompletableFuture<?> _reading;
        private long _startNanos;
        private String _lastProblem = "";

        Entry(String name) {
            _name = name;
        }

        @Nullable
        PathTable get(boolean waits) {
            CompletableFuture<?> reading;
            long patienceLeft;
            synchronized (this) {
                if (_reading == null || (_reading.isDone() && System.nanoTime() - _startNanos >= _maxAge.toNanos())) {
                    _startNanos = System.nanoTime();
                    _reading = CompletableFuture.runAsync(this::read, _readers);
                }
                reading = _reading;
                patienceLeft = PATIENCE.toNanos() - (System.nanoTime() - _startNanos);
            }
            try {
                if (waits) {
                    reading.get(patienceLeft, TimeUnit.NANOSECONDS);
                }
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
            } catch (ExecutionException | TimeoutException e) {
                LOGGER.debug("No fresh definition of table {}", _name, e);
            }
            return _table;
        }

        /** After a failure, the last definition stays. */
        private void read() {
            try {
                _table = _source.apply(_name).orElse(null);
                _tableNanos = System.nanoTime();
                _lastProblem = "";
            } catch (IOException | RuntimeException e) {
                if (!_lastProblem.equals(e.toString())) {
                    LOGGER.warn(
                            "Queries by path may fail on table {}, because its definition cannot be read: {}",
                            _name,
                            e.toString());
                }
                _lastProblem = e.toString();
            } finally {
                _wasRead = true;
            }
        }
    }
}
