package io.pinotconform.cli.load;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.base.Throwables;
import com.google.common.util.concurrent.ExecutionError;
import com.google.common.util.concurrent.Futures;
import com.google.common.util.concurrent.UncheckedExecutionException;
import com.google.common.util.concurrent.Uninterruptibles;
import io.pinotconform.cli.definition.TableDefinition;
import io.pinotconform.cli.failure.Failure;
import io.pinotconform.cli.segment.RowSpool;
import io.pinotconform.cli.segment.SegmentBuilder;
import io.pinotconform.cli.store.Manifest;
import io.pinotconform.engine.ConformListener;
import io.pinotconform.engine.ConformPlan;
import io.pinotconform.plugin.ConformingRecordReader;
import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.commons.lang3.ObjectUtils;
import org.apache.pinot.spi.config.table.TableConfig;
import org.apache.pinot.spi.data.Schema;
import org.apache.pinot.spi.data.readers.GenericRow;
import org.jspecify.annotations.Nullable;

/**
 * Cuts accepted records into chunk files, and builds a segment of each on a pool of threads. {@link #add} waits while
 * every builder is busy and one more chunk is ready, so that chunks do not pile up. One thread calls it.
 */
final class BuilderPool implements Closeable {
    private static final Duration ABANDON_PATIENCE = Duration.ofSeconds(2);

    /** The load has counted the records already, so the reader reports no metrics. */
    private static final ConformListener NO_LISTENER = new ConformListener() {};

    private final TableDefinition _definition;
    private final ConformPlan _plan;
    private final Destination _destination;
    private final Sizing _sizing;
    private final ExecutorService _pool;
    private final Semaphore _places;
    private final AtomicReference<@Nullable Throwable> _failure = new AtomicReference<>();
    private final Schema _schema;

    private @Nullable Chunk _chunk;

    /** A record time from the latest chunk that has one. It is the fallback time of a chunk that has none. */
    private @Nullable Object _time;

    /** The chunks that came before any time, and wait for one. */
    private final Deque<Chunk> _waiting = new ArrayDeque<>();

    private static final class Chunk {
        private final InputTally _tally;
        private final Path _file;
        private final OutputStream _out;
        private int _rows;
        private long _bytes;

        private final Path _rowFolder;
        /** The finished rows. Null once one of them is not known: the segment is then built from the file. */
        private @Nullable RowSpool _finished;

        Chunk(InputTally tally, Path folder, Schema schema) throws IOException {
            _rowFolder = Files.createTempDirectory(folder, "rows-");
            _finished = new RowSpool(schema, _rowFolder);
            _tally = tally;
            _file = Files.createTempFile(folder, "chunk-", ".jsonl");
            _out = new BufferedOutputStream(Files.newOutputStream(_file), 1 << 16);
        }

        void forgetRows() throws IOException {
            if (_finished != null) {
                _finished.close();
                _finished = null;
                Files.delete(_rowFolder);
            }
        }
    }

    BuilderPool(TableDefinition definition, ConformPlan plan, Destination destination, Sizing sizing) {
        _definition = definition;
        _plan = plan.throwingRejects().withoutSplitting();
        _destination = destination;
        _sizing = sizing;
        _pool = Executors.newFixedThreadPool(sizing.builders());
        _schema = definition.schema();
        _places = new Semaphore(sizing.builders() + 1);
    }

    /**
     * The input's fingerprint must be known, because it names the segment.
     *
     * @param finished the record's row as the segment is to store it, if that is known. It may be changed
     */
    void add(InputTally tally, byte[] json, @Nullable GenericRow finished) throws IOException {
        if (_chunk != null
                && (_chunk._tally != tally
                        || _chunk._rows == _sizing.rows()
                        || _chunk._bytes + json.length > _sizing.bytes())) {
            flush();
        }
        if (_chunk == null) {
            _chunk = new Chunk(tally, _destination.spoolFolder(), _schema);
        }
        _chunk._out.write(json);
        _chunk._out.write('\n');
        _chunk._rows++;
        _chunk._bytes += json.length + 1;
        if (finished == null) {
            _chunk.forgetRows();
        } else if (_chunk._finished != null) {
            _chunk._finished.add(finished);
        }
    }

    /** Starts on the records that were added so far. It fails if an earlier segment did. */
    void flush() throws IOException {
        Chunk chunk = _chunk;
        if (chunk == null) {
            return;
        }
        _chunk = null;
        chunk._out.close();
        if (chunk._finished != null) {
            chunk._finished.finish();
        }
        _waiting.add(chunk);
        try (ConformingRecordReader reader = new ConformingRecordReader(_plan, NO_LISTENER)) {
            reader.init(chunk._file.toFile(), null, null);
            _time = ObjectUtils.firstNonNull(reader.firstTime(), _time);
        }
        if (_time != null || _plan.roles().recordTime() == null) {
            startWaiting();
        }
    }

    private void startWaiting() {
        while (!_waiting.isEmpty()) {
            start(_waiting.remove(), _time);
        }
    }

    private void start(Chunk chunk, @Nullable Object time) {
        _places.acquireUninterruptibly();
        rethrow();
        InputTally tally = chunk._tally;
        String name = _destination.segmentName(tally.fingerprint().sha256(), tally._building.size());
        tally._building.add(_pool.submit(() -> {
            try {
                return new Manifest.Segment(
                        name, build(chunk, _destination.stagingFolder().resolve(name), time));
            } catch (Exception | Error e) {
                _failure.compareAndSet(
                        null,
                        e instanceof Error
                                ? e
                                : new Failure(
                                        tally.name() + ": Pinot could not build a segment: " + Failure.reason(e), e));
                throw e;
            } finally {
                _places.release();
            }
        }));
    }

    /** Waits for the input's segments, and gives them in the order of its records. */
    List<Manifest.Segment> segmentsOf(InputTally tally) {
        startWaiting();
        try {
            return tally._building.stream().map(Futures::getUnchecked).toList();
        } catch (UncheckedExecutionException | ExecutionError e) {
            rethrow();
            throw e;
        }
    }

    private int build(Chunk chunk, Path folder, @Nullable Object time) throws Exception {
        JsonNode json = _definition.tableConfig().toJsonNode();
        // The records have passed the filter, and one that reads the clock could now judge them otherwise.
        json.withObject("/ingestionConfig").remove("filterConfig");
        TableConfig table = TableDefinition.tableConfigOf(json);
        try (ConformingRecordReader reader = new ConformingRecordReader(_plan, NO_LISTENER)) {
            if (chunk._finished != null) {
                return SegmentBuilder.buildAsIs(table, _definition.schema(), chunk._finished.read(), folder);
            }
            reader.setFallbackTime(time);
            reader.init(chunk._file.toFile(), null, null);
            return SegmentBuilder.build(table, _definition.schema(), reader, folder);
        } finally {
            chunk.forgetRows();
            Files.delete(chunk._file);
        }
    }

    private void rethrow() {
        Throwable failure = _failure.get();
        if (failure != null) {
            Throwables.throwIfUnchecked(failure);
        }
    }

    /** For a shutdown hook: interrupts the builders, and waits briefly for them to end. */
    @SuppressWarnings("CheckReturnValue")
    void abandon() {
        _pool.shutdownNow();
        Uninterruptibles.awaitTerminationUninterruptibly(_pool, ABANDON_PATIENCE);
    }

    /** Returns once nothing writes to the staging folder. The interrupt ends a build at its next read of a channel. */
    @Override
    public void close() throws IOException {
        _pool.shutdownNow();
        Uninterruptibles.awaitTerminationUninterruptibly(_pool);
        if (_chunk != null) {
            _chunk._out.close();
            _chunk.forgetRows();
        }
    }
}
