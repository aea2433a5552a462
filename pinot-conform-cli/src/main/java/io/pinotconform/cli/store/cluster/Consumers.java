package io.pinotconform.cli.store.cluster;

import com.fasterxml.jackson.databind.JsonNode;
import io.pinotconform.cli.failure.Failure;
import io.pinotconform.cli.output.Console;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.apache.pinot.common.utils.LLCSegmentName;
import org.apache.pinot.spi.config.table.TableType;

/**
 * The segments that a realtime table had at one moment. A consuming segment reads the definition when it begins, so
 * only these can have rows that follow an earlier definition.
 */
public final class Consumers {
    /** A server ignores the order to commit a segment that it has not yet begun. */
    private static final Duration REPEAT_AFTER = Duration.ofSeconds(20);

    private static final Duration RETRY_AFTER = Duration.ofSeconds(2);
    private static final int MAX_REFUSALS = 3;

    private final LiveTable _table;
    private final Console _console;
    private final Set<String> _begun = new TreeSet<>();
    private Instant _nextOrder = Instant.MIN;
    private int _refusals;

    public Consumers(LiveTable table, Console console) {
        _table = table;
        _console = console;
        states("idealstate").fieldNames().forEachRemaining(_begun::add);
    }

    public static boolean arePaused(LiveTable table) {
        return table.controller()
                .get("/tables/" + PinotApi.encode(table.name()) + "/pauseStatus")
                .path("pauseFlag")
                .asBoolean();
    }

    /** Whether the segment began to consume after that moment. */
    public boolean isLater(LiveSegment segment) {
        return segment.type() == TableType.REALTIME
                && LLCSegmentName.isLLCSegment(segment.name())
                && segment.wasConsumed()
                && !_begun.contains(segment.name());
    }

    /** Commits those that still consume, and waits until no server has their rows in memory. Consumption goes on. */
    public void commit() {
        Waiting.until(
                this::advance,
                "the consuming segments to commit",
                "Check that each server of the table runs, and reaches the deep store.",
                _console);
    }

    private boolean advance() {
        List<String> consuming = consuming(states("idealstate"));
        if (consuming.isEmpty()) {
            return consuming(states("externalview")).isEmpty()
                    && new LiveSegments(_table)
                            .list().stream().noneMatch(each -> each.isCommitting() && _begun.contains(each.name()));
        }
        if (Instant.now().isAfter(_nextOrder)) {
            order(consuming);
        }
        return false;
    }

    private void order(List<String> segments) {
        // Partitions keep the URL short. If one has just moved on, its next segment is committed early.
        List<String> partitions = segments.stream()
                .map(name -> Integer.toString(new LLCSegmentName(name).getPartitionGroupId()))
                .toList();
        try {
            _table.controller()
                    .post(
                            "/tables/" + PinotApi.encode(_table.name()) + "/forceCommit?partitions="
                                    + String.join(",", partitions),
                            Map.of());
            _nextOrder = Instant.now().plus(REPEAT_AFTER);
        } catch (Failure e) {
            // The controller refuses the whole order if one of the partitions is between two segments.
            if (++_refusals >= MAX_REFUSALS) {
                throw e;
            }
            _nextOrder = Instant.now().plus(RETRY_AFTER);
        }
    }

    private List<String> consuming(JsonNode states) {
        return _begun.stream()
                .filter(name -> states.path(name)
                        .valueStream()
                        .anyMatch(state -> state.asText().equals("CONSUMING")))
                .toList();
    }

    private JsonNode states(String view) {
        return _table.controller()
                .get("/tables/" + PinotApi.encode(_table.name()) + "/" + view + "?tableType=realtime")
                .path("REALTIME");
    }
}
