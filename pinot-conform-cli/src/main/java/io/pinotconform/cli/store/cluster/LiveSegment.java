package io.pinotconform.cli.store.cluster;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import io.pinotconform.cli.definition.JsonFiles;
import java.io.UncheckedIOException;
import java.util.concurrent.TimeUnit;
import org.apache.pinot.segment.spi.SegmentMetadata;
import org.apache.pinot.spi.config.table.TableType;
import org.apache.pinot.spi.utils.CommonConstants.Segment;

/** A segment of a live table, with the metadata that the controller keeps in ZooKeeper. */
public record LiveSegment(TableType type, String name, JsonNode metadata) {
    /** False while it consumes or commits. Only its servers have its rows then. */
    public boolean isCommitted() {
        return !metadata.has(Segment.Realtime.STATUS) || status().isCompleted();
    }

    /** Of a committed segment. */
    public long rows() {
        return metadata.path(Segment.TOTAL_DOCS).asLong(-1);
    }

    /** The size of its file in the deep store, or 0 if it is unknown. */
    public long packedBytes() {
        return Math.max(0, metadata.path(Segment.SIZE_IN_BYTES).asLong());
    }

    /** The least time, or {@link Long#MIN_VALUE} if it is unknown. */
    public long startMillis() {
        return millis(Segment.START_TIME, Long.MIN_VALUE);
    }

    /** The greatest time, or {@link Long#MAX_VALUE} if it is unknown. */
    public long endMillis() {
        return millis(Segment.END_TIME, Long.MAX_VALUE);
    }

    /** Tells this segment from every other, and from its earlier and later contents. */
    public String version() {
        return type + "/" + name + "/" + crc();
    }

    boolean isCommitting() {
        return metadata.has(Segment.Realtime.STATUS) && status() == Segment.Realtime.Status.COMMITTING;
    }

    /** As opposed to pushed, which a segment with a consumer's kind of name may be too. */
    boolean wasConsumed() {
        return metadata.path(Segment.PUSH_TIME).asLong() <= 0;
    }

    boolean isEncrypted() {
        return !text(Segment.CRYPTER_NAME).isEmpty();
    }

    boolean wasRefreshed() {
        return metadata.path(Segment.REFRESH_TIME).asLong() > 0;
    }

    String crc() {
        return text(Segment.CRC);
    }

    String downloadUrl() {
        return text(Segment.DOWNLOAD_URL);
    }

    /** Replicas of a stream's segment have the same data, but their indexes may differ. */
    boolean describes(SegmentMetadata files) {
        return crc().equals(files.getCrc())
                || (type == TableType.REALTIME
                        && metadata.path(Segment.DATA_CRC).asLong(-1) >= 0
                        && text(Segment.DATA_CRC).equals(files.getDataCrc()));
    }

    JsonNode customMap() {
        try {
            return JsonFiles.MAPPER.readTree(text(Segment.CUSTOM_MAP));
        } catch (JsonProcessingException e) {
            throw new UncheckedIOException(e);
        }
    }

    private Segment.Realtime.Status status() {
        return Segment.Realtime.Status.valueOf(text(Segment.Realtime.STATUS));
    }

    private long millis(String key, long unknown) {
        long time = metadata.path(key).asLong(-1);
        String unit = text(Segment.TIME_UNIT);
        return time < 0 || unit.isEmpty() || unit.equals("null")
                ? unknown
                : TimeUnit.valueOf(unit).toMillis(time);
    }

    private String text(String key) {
        return metadata.path(key).asText("");
    }
}
