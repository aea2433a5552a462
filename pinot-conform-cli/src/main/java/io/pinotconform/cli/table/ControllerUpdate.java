package io.pinotconform.cli.table;

import com.fasterxml.jackson.databind.JsonNode;
import io.pinotconform.cli.folder.Manifest;
import io.pinotconform.cli.output.Console;
import io.pinotconform.cli.output.Failure;
import io.pinotconform.cli.segment.SegmentNames;
import java.io.File;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.commons.codec.digest.DigestUtils;
import org.apache.commons.io.FileUtils;
import org.apache.pinot.common.utils.TarCompressionUtils;
import org.jspecify.annotations.Nullable;

/**
 * One load's change to a live table, by Pinot's segment replacement protocol: brokers pass over the new segments until
 * the lineage entry is completed, and over the old ones from then on. An append is a replacement of no segments.
 */
final class ControllerUpdate implements TableUpdate {
    private final LiveTable _table;
    private final @Nullable String _replacedSource;
    private final Console _console;
    private final List<Manifest.Input> _inputs;
    private final Path _staging;
    private final FileChannel _lock;

    /** {@code replacedSource} is the source that the load replaces, if it replaces just one. */
    ControllerUpdate(LiveTable table, @Nullable String replacedSource, Console console) throws IOException {
        _replacedSource = replacedSource;
        _table = table;
        _console = console;
        Path folder = privateFolder(table);
        _staging = folder.resolve("staging");
        _lock = LoadLock.take(folder.resolve("lock"), table.toString());
        try {
            // A load that was killed leaves this behind.
            FileUtils.deleteDirectory(_staging.toFile());
            Files.createDirectory(_staging);
            _inputs = table.inputs();
        } catch (IOException | RuntimeException | Error e) {
            close();
            throw e;
        }
    }

    /** A temporary folder that the next load of this table by this user finds again. */
    private static Path privateFolder(LiveTable table) throws IOException {
        Path fresh = Files.createTempDirectory("pinot-conform-");
        Object user = Files.getOwner(fresh);
        Path folder = fresh.resolveSibling(
                "pinot-conform-" + DigestUtils.sha256Hex(user + " " + table).substring(0, 16));
        if (!Files.exists(folder, LinkOption.NOFOLLOW_LINKS)) {
            return Files.move(fresh, folder);
        }
        Files.delete(fresh);
        if (!Files.getOwner(folder, LinkOption.NOFOLLOW_LINKS).equals(user)) {
            throw new Failure(folder + " belongs to another user. Choose another temporary folder, as in"
                    + " JAVA_OPTS=-Djava.io.tmpdir=DIR.");
        }
        return folder;
    }

    @Override
    public List<Manifest.Input> inputs() {
        return _inputs;
    }

    @Override
    public Path stagingFolder() {
        return _staging;
    }

    @Override
    public void commit(List<Manifest.Input> removed, List<Manifest.Input> added) throws IOException {
        revertUnfinished();
        List<String> segments = Manifest.segmentNames(added);
        if (segments.isEmpty()) {
            return;
        }
        checkNotOvertaken();
        _table.checkNotMerged(_replacedSource);
        SegmentLabels.write(added, _staging);
        String entry = _table.controller()
                .post(
                        _table.segmentsPath("/startReplaceSegments"),
                        Map.of("segmentsFrom", Manifest.segmentNames(removed), "segmentsTo", segments))
                .path("segmentLineageEntryId")
                .asText();
        try {
            for (String segment : segments) {
                upload(segment);
            }
            _table.controller().post(entryPath("/endReplaceSegments", entry), Map.of("segmentsTo", segments));
        } catch (IOException | RuntimeException | Error e) {
            recover(entry, e);
        }
    }

    @Override
    public void close() throws IOException {
        try (_lock) {
            FileUtils.deleteQuietly(_staging.toFile());
        }
    }

    /** Entries of other programs, such as Pinot's own tasks, are left alone. */
    private void revertUnfinished() {
        for (Map.Entry<String, JsonNode> entry : lineage().properties()) {
            JsonNode segments = entry.getValue().path("segmentsTo");
            if (entry.getValue().path("state").asText().equals("IN_PROGRESS")
                    && SegmentNames.isOurs(segments.path(0).asText())) {
                revert(entry.getKey());
                _console.note("Took back an earlier load that did not finish.");
            }
        }
    }

    /** What to skip and what to replace was decided on the table as it was when this load began. */
    private void checkNotOvertaken() {
        Set<String> known = Set.copyOf(Manifest.segmentNames(_inputs));
        if (Manifest.segmentNames(_table.inputs()).stream()
                .anyMatch(segment -> SegmentNames.isOurs(segment) && !known.contains(segment))) {
            throw new Failure("Another load changed " + _table + " while this one ran. Run this one again.");
        }
    }

    private void upload(String segment) throws IOException {
        File packed = _staging.resolve(segment + TarCompressionUtils.TAR_GZ_FILE_EXTENSION)
                .toFile();
        TarCompressionUtils.createCompressedTarFile(_staging.resolve(segment).toFile(), packed);
        _table.controller()
                .upload("/v2/segments?tableType=OFFLINE&tableName=" + PinotApi.encode(_table.name()), packed);
        Files.delete(packed.toPath());
    }

    /** Returns only if the entry was completed after all, and just the answer was lost. */
    private void recover(String entry, Throwable thrown) {
        String outcome = "The table is as it was.";
        try {
            String state = lineage().path(entry).path("state").asText();
            if (state.equals("COMPLETED")) {
                return;
            }
            if (state.equals("REVERTED")) {
                outcome = "Another load took this one back. Run it again.";
            } else {
                revert(entry);
            }
        } catch (Failure e) {
            outcome = "The load could not be taken back: " + e.getMessage()
                    + "\nQueries see all of it or none of it. Run it again to finish it.";
        }
        throw new Failure(Failure.reason(thrown) + "\n" + outcome, thrown);
    }

    private void revert(String entry) {
        _table.controller().post(entryPath("/revertReplaceSegments", entry) + "&forceRevert=true", Map.of());
    }

    private JsonNode lineage() {
        return _table.controller().get(_table.segmentsPath("/lineage")).path("lineageEntries");
    }

    private String entryPath(String call, String entry) {
        return _table.segmentsPath(call) + "&segmentLineageEntryId=" + PinotApi.encode(entry);
    }
}
