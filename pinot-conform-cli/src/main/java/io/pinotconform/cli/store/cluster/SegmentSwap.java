package io.pinotconform.cli.store.cluster;

import io.pinotconform.cli.definition.JsonFiles;
import io.pinotconform.cli.failure.Failure;
import io.pinotconform.cli.output.Console;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.apache.hc.core5.http.HttpHeaders;
import org.apache.pinot.common.utils.FileUploadDownloadClient.CustomHeaders;
import org.apache.pinot.common.utils.TarCompressionUtils;
import org.apache.pinot.segment.spi.store.SegmentDirectoryPaths;

/**
 * Replaces a live segment under its own name, and stamps one that needs nothing more. The stamp is in the segment's
 * custom metadata on the controller. It names the definition and the CRC, so it lapses when either changes, and says
 * nothing of a segment that inherits it.
 */
public record SegmentSwap(LiveTable table, String definitionDigest, Console console) {
    private static final String STAMP = "pinotConformRewritten";

    public boolean isStamped(LiveSegment segment) {
        return segment.customMap().path(STAMP).asText().equals(stampOf(segment));
    }

    /**
     * Returns once the servers serve the new segment. It writes a file beside {@code built}.
     *
     * @return false, with nothing changed, if the old segment has changed or has been deleted meanwhile
     */
    public boolean replace(LiveSegment old, Path built) throws IOException {
        File packed = built.resolveSibling("upload.tar.gz").toFile();
        TarCompressionUtils.createCompressedTarFile(built.toFile(), packed);
        if (!upload(old, packed, Map.of(), Map.of())) {
            return false;
        }
        LiveSegment replaced = new LiveSegments(table).current(old);
        if (replaced != null) {
            settle(replaced, built);
        }
        return true;
    }

    /** For a segment whose files need nothing. It writes files beside them. */
    public void settle(LiveSegment segment, Path files) throws IOException {
        boolean wasServed = segment.customMap().path(STAMP).asText().endsWith(":" + segment.crc());
        if (segment.wasRefreshed() && !wasServed) {
            // Also after a run that was killed between its upload and this wait.
            new Reloads(table, console).reload(segment);
        }
        if (segment.crc().equals(LiveSegments.metadata(files).getCrc())) {
            stamp(segment, files);
        }
    }

    /** A push of the metadata alone, with the same CRC and URL, changes neither the deep store nor the servers. */
    private void stamp(LiveSegment segment, Path files) throws IOException {
        Path folder = Files.createTempDirectory(files.resolveSibling(""), "metadata");
        for (File file : new File[] {
            SegmentDirectoryPaths.findMetadataFile(files.toFile()),
            SegmentDirectoryPaths.findCreationMetaFile(files.toFile())
        }) {
            Files.copy(file.toPath(), folder.resolve(file.getName()));
        }
        File packed = new File(folder + TarCompressionUtils.TAR_GZ_FILE_EXTENSION);
        TarCompressionUtils.createCompressedTarFile(folder.toFile(), packed);
        try {
            upload(
                    segment,
                    packed,
                    Map.of(CustomHeaders.UPLOAD_TYPE, "METADATA", CustomHeaders.DOWNLOAD_URI, segment.downloadUrl()),
                    Map.of(STAMP, stampOf(segment)));
        } catch (Failure e) {
            console.note("The segment " + segment.name() + " is up to date, but the next run will read it again: "
                    + e.getMessage());
        }
    }

    private boolean upload(LiveSegment old, File packed, Map<String, String> kind, Map<String, String> stamp) {
        Map<String, String> custom = new HashMap<>(stamp);
        custom.put(
                SegmentLabels.PURGE_TIME,
                old.customMap().path(SegmentLabels.PURGE_TIME).asText("0"));
        Map<String, String> headers = new HashMap<>(kind);
        headers.put(HttpHeaders.IF_MATCH, old.crc());
        headers.put(CustomHeaders.REFRESH_ONLY, "true");
        // Without this, the controller forgets what tasks have noted there, such as a merge's level.
        headers.put(
                CustomHeaders.SEGMENT_ZK_METADATA_CUSTOM_MAP_MODIFIER,
                JsonFiles.MAPPER
                        .valueToTree(Map.of("mapModifyMode", "UPDATE", "map", custom))
                        .toString());
        String path = "/v2/segments?enableParallelPushProtection=true&tableType=" + old.type() + "&tableName="
                + PinotApi.encode(table.name());
        return table.controller().uploadIf(headers, path, packed);
    }

    private String stampOf(LiveSegment segment) {
        return definitionDigest + ":" + segment.crc();
    }
}
