package io.pinotconform.it.realtime;

import static org.mockito.ArgumentMatchers.any;
import static org.mockito.Mockito.doAnswer;
import static org.mockito.Mockito.mock;
import static org.mockito.Mockito.when;
import static org.testng.Assert.assertTrue;

import io.pinotconform.testing.TestTable;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReentrantLock;
import org.apache.commons.io.FileUtils;
import org.apache.pinot.common.metadata.segment.SegmentZKMetadata;
import org.apache.pinot.common.metrics.ServerMeter;
import org.apache.pinot.common.metrics.ServerMetrics;
import org.apache.pinot.common.protocols.SegmentCompletionProtocol;
import org.apache.pinot.common.restlet.resources.SegmentErrorInfo;
import org.apache.pinot.common.utils.LLCSegmentName;
import org.apache.pinot.core.data.manager.realtime.ConsumerCoordinator;
import org.apache.pinot.core.data.manager.realtime.RealtimeSegmentDataManager;
import org.apache.pinot.core.data.manager.realtime.RealtimeTableDataManager;
import org.apache.pinot.segment.local.indexsegment.immutable.ImmutableSegmentLoader;
import org.apache.pinot.segment.local.realtime.impl.RealtimeSegmentStatsHistory;
import org.apache.pinot.segment.local.segment.index.loader.IndexLoadingConfig;
import org.apache.pinot.segment.local.segment.virtualcolumn.VirtualColumnProviderFactory;
import org.apache.pinot.segment.spi.IndexSegment;
import org.apache.pinot.spi.data.Schema;
import org.apache.pinot.spi.metrics.PinotMetricUtils;
import org.apache.pinot.spi.stream.LongMsgOffset;
import org.apache.pinot.spi.utils.CommonConstants;

/**
 * Pinot's own consumer of one partition, from its start to the sealed segment. The table's data manager, which needs a
 * cluster, is a mock, and the controller's answers are given here.
 */
final class ConsumingSegment implements Closeable {
    private static final Duration PATIENCE = Duration.ofMinutes(2);

    private final LLCSegmentName _name = new LLCSegmentName("logs", 0, 0, System.currentTimeMillis());
    private final ServerMetrics _metrics = new ServerMetrics(PinotMetricUtils.getPinotMetricsRegistry());
    private final List<String> _errors = new CopyOnWriteArrayList<>();
    private final CompletableFuture<Boolean> _built = new CompletableFuture<>();
    private final Path _folder = Files.createTempDirectory("pinot-conform-server");
    private final TestTable _table;
    private final String _topic;
    private RealtimeSegmentDataManager _manager;
    private IndexSegment _sealed;

    /** Something that must hold in both lives of a segment. */
    interface Check {
        void run(SegmentView segment) throws Exception;
    }

    /** Starts as a server does, and returns when it has consumed that many messages. */
    ConsumingSegment(TestTable table, String topic, int messages) throws Exception {
        _table = table;
        _topic = topic;
        try {
            _manager = newManager();
            _manager.startConsumption();
            LongMsgOffset end = new LongMsgOffset(messages);
            await(() -> _built.isDone() || _manager.getCurrentOffset().compareTo(end) == 0);
            if (_built.isDone()) {
                throw new IllegalStateException(
                        "The stream stopped at offset " + _manager.getCurrentOffset() + ": " + _errors);
            }
        } catch (Exception | AssertionError e) {
            close();
            throw e;
        }
    }

    private RealtimeSegmentDataManager newManager() throws Exception {
        SegmentZKMetadata metadata = new SegmentZKMetadata(_name.getSegmentName());
        metadata.setStartOffset("0");
        metadata.setCreationTime(System.currentTimeMillis());
        metadata.setStatus(CommonConstants.Segment.Realtime.Status.IN_PROGRESS);
        metadata.setSizeThresholdToFlushSegment(10_000);
        Schema schema = Schema.fromString(_table.schema().toSingleLineJsonString());
        VirtualColumnProviderFactory.addBuiltInVirtualColumnsToSegmentSchema(schema, _name.getSegmentName());
        RealtimeTableDataManager owner = owner(metadata);
        return new RealtimeSegmentDataManager(
                metadata,
                _table.tableConfig(),
                owner,
                _folder.toString(),
                new IndexLoadingConfig(_table.tableConfig(), schema),
                schema,
                _name,
                new ConsumerCoordinator(false, owner),
                _metrics,
                null,
                null,
                () -> true) {
            @Override
            protected SegmentCompletionProtocol.Response postSegmentConsumedMsg() {
                return new SegmentCompletionProtocol.Response(new SegmentCompletionProtocol.Response.Params()
                        .withStatus(SegmentCompletionProtocol.ControllerResponseStatus.KEEP));
            }

            @Override
            protected void postStopConsumedMsg(String reason) {
                _built.complete(false);
            }

            @Override
            protected boolean buildSegmentAndReplace() throws Exception {
                boolean built = super.buildSegmentAndReplace();
                _built.complete(built);
                return built;
            }
        };
    }

    private RealtimeTableDataManager owner(SegmentZKMetadata metadata) throws Exception {
        RealtimeSegmentStatsHistory history = RealtimeSegmentStatsHistory.deserializeFrom(
                _folder.resolve("stats").toFile());
        String consumers = Files.createDirectory(_folder.resolve("consumers")).toString();
        RealtimeTableDataManager owner = mock(RealtimeTableDataManager.class);
        when(owner.getInstanceId()).thenReturn("server");
        when(owner.getStatsHistory()).thenReturn(history);
        when(owner.getConsumerDir()).thenReturn(consumers);
        when(owner.getSegmentLock(any())).thenReturn(new ReentrantLock());
        when(owner.fetchZKMetadata(any())).thenReturn(metadata);
        doAnswer(call -> {
                    SegmentErrorInfo error = call.getArgument(1);
                    return _errors.add(error.getErrorMessage() + "\n" + error.getStackTrace());
                })
                .when(owner)
                .addSegmentError(any(), any());
        return owner;
    }

    static void await(Callable<Boolean> condition) throws Exception {
        long start = System.nanoTime();
        while (!condition.call()) {
            assertTrue(System.nanoTime() - start < PATIENCE.toNanos(), "Still waiting after " + PATIENCE);
            Thread.sleep(20);
        }
    }

    SegmentView consuming() {
        return new SegmentView(_table, _manager.getSegment());
    }

    /** Runs the check on the consuming segment, seals that, and runs it on the sealed one. */
    void checkAndSeal(Check check) throws Exception {
        check.run(consuming());
        _manager.forceCommit();
        assertTrue(_built.get(PATIENCE.toSeconds(), TimeUnit.SECONDS), "Not sealed: " + _errors);
        _sealed = ImmutableSegmentLoader.load(
                _folder.resolve(_name.getSegmentName()).toFile(),
                new IndexLoadingConfig(_table.tableConfig(), _table.schema()));
        check.run(new SegmentView(_table, _sealed));
    }

    long meter(ServerMeter meter) {
        return _metrics.getMeteredTableValue(_table.tableConfig().getTableName() + "-" + _topic + "-0", meter)
                .count();
    }

    /** What the server would show in the table's debug information. */
    List<String> errors() {
        return _errors;
    }

    @Override
    public void close() throws IOException {
        if (_sealed != null) {
            _sealed.destroy();
        }
        if (_manager != null) {
            _manager.offload();
            _manager.destroy();
        }
        FileUtils.deleteDirectory(_folder.toFile());
    }
}
