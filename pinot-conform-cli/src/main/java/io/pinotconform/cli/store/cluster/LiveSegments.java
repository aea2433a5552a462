package io.pinotconform.cli.store.cluster;

import com.fasterxml.jackson.databind.JsonNode;
import io.pinotconform.cli.failure.Failure;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.apache.commons.configuration2.ex.ConfigurationException;
import org.apache.commons.io.FileUtils;
import org.apache.pinot.common.utils.TarCompressionUtils;
import org.apache.pinot.segment.spi.index.metadata.SegmentMetadataImpl;
import org.apache.pinot.spi.config.table.TableType;
import org.jspecify.annotations.Nullable;

/** Lists and downloads the segments of a live table: offline, realtime or hybrid. */
public record LiveSegments(LiveTable table) {
    /** A controller that replaces a segment writes the file first, and its CRC a moment later. */
    private static final int DOWNLOAD_ATTEMPTS = 3;

    private static final Duration DOWNLOAD_PAUSE = Duration.ofSeconds(1);

    /** An unpacked segment, and what the controller knew of it at that time. */
    public record Download(LiveSegment segment, Path folder) {}

    /**
     * The segments that no other has replaced, the offline ones first and each half by time. Consuming segments are
     * among them. The halves of a hybrid table may hold the same records.
     */
    public List<LiveSegment> list() {
        List<LiveSegment> segments = new ArrayList<>();
        for (JsonNode half : table.controller().get(path("") + "?excludeReplacedSegments=true")) {
            half.properties().forEach(entry -> {
                TableType type = TableType.valueOf(entry.getKey());
                JsonNode metadata = table.controller().get(path("/zkmetadata") + "?type=" + type);
                entry.getValue()
                        .valueStream()
                        .map(JsonNode::asText)
                        .filter(metadata::has)
                        .forEach(name -> segments.add(new LiveSegment(type, name, metadata.get(name))));
            });
        }
        segments.sort(Comparator.comparing(LiveSegment::type)
                .thenComparingLong(LiveSegment::startMillis)
                .thenComparing(LiveSegment::name));
        return segments;
    }

    /** The segment as it is now, or null if it has been deleted. */
    public @Nullable LiveSegment current(LiveSegment segment) {
        JsonNode metadata = table.controller().find(path(segment) + "/metadata");
        return metadata == null ? null : new LiveSegment(segment.type(), segment.name(), metadata);
    }

    /** Fails unless the controller can hand out this committed segment. */
    public void checkDownloadable(LiveSegment segment) {
        if (segment.isEncrypted()) {
            throw failure(segment, "is encrypted in the deep store, and only Pinot can read it.");
        }
        if (segment.downloadUrl().isEmpty()) {
            throw failure(segment, "has no copy in the deep store. Let Pinot upload one, and run this again.");
        }
        String url = segment.downloadUrl();
        if (!url.endsWith("/" + table.name() + "/" + segment.name())
                && !url.endsWith("/" + table.name() + "/" + PinotApi.encode(segment.name()))) {
            throw failure(
                    segment,
                    "is stored outside the controller's deep store. Push it again with"
                            + " copyToDeepStoreForMetadataPush, or as a tar file.");
        }
    }

    /**
     * Unpacks the current version of a committed segment somewhere in {@code folder}, which it first empties.
     *
     * @return null if the segment has been deleted
     */
    public @Nullable Download download(LiveSegment listed, Path folder) throws IOException {
        for (int attempt = 0; attempt < DOWNLOAD_ATTEMPTS; attempt++) {
            LiveSegment segment = current(listed);
            if (segment == null) {
                return null;
            }
            checkDownloadable(segment);
            FileUtils.deleteDirectory(folder.toFile());
            Path packed = Files.createDirectories(folder).resolve("packed");
            if (table.controller().download(path("/" + PinotApi.encode(segment.name())), packed)) {
                Path unpacked = TarCompressionUtils.untar(
                                packed.toFile(), folder.resolve("unpacked").toFile())
                        .get(0)
                        .toPath();
                Files.delete(packed);
                if (segment.describes(metadata(unpacked))) {
                    return new Download(segment, unpacked);
                }
            }
            Waiting.pause(DOWNLOAD_PAUSE);
        }
        if (current(listed) == null) {
            return null;
        }
        throw failure(
                listed,
                "is missing from the deep store, or has another CRC there than the controller has on"
                        + " record. Upload the right copy again.");
    }

    static SegmentMetadataImpl metadata(Path segment) throws IOException {
        try {
            return new SegmentMetadataImpl(segment.toFile());
        } catch (ConfigurationException e) {
            throw new IOException(e);
        }
    }

    /** The path of calls about one segment. */
    String path(LiveSegment segment) {
        return "/segments/" + table.encodedName(segment.type()) + "/" + PinotApi.encode(segment.name());
    }

    private String path(String call) {
        return "/segments/" + PinotApi.encode(table.name()) + call;
    }

    private Failure failure(LiveSegment segment, String problem) {
        return new Failure("The segment " + segment.name() + " of " + table + " " + problem);
    }
}
