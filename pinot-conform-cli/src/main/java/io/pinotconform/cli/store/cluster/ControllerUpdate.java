package io.pinotconform.cli.store.cluster;

import com.fasterxml.jackson.databind.JsonNode;
import io.pinotconform.cli.definition.TableDefinition;
import io.pinotconform.cli.failure.Failure;
import io.pinotconform.cli.output.Console;
import io.pinotconform.cli.segment.SegmentNames;
import io.pinotconform.cli.store.Manifest;
import io.pinotconform.cli.store.TableUpdate;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.pinot.common.utils.TarCompressionUtils;
import org.jspecify.annotations.Nullable;

/**
 * One load's change to a live table, by Pinot's segment replacement protocol: brokers pass over the new segments until
 * the lineage entry is completed, and over the old ones from then on. An append is a replacement of no segments.
 */
final class ControllerUpdate implements TableUpdate {
    private final LiveTable _table;
    private final TableDefinition _definition;
    private final @Nullable String _replacedSource;
    private final Console _console;
    private final List<Manifest.Input> _inputs;
    private final Path _staging;
    private final LiveWorkspace _workspace;

    /** {@code replacedSource} is the source that the load replaces, if it replaces just one. */
    ControllerUpdate(LiveTable table, TableDefinition definition, @Nullable String replacedSource, Console console)
            throws IOException {
        _replacedSource = replacedSource;
        _table = table;
        _definition = definition;
        _console = console;
        _workspace = new LiveWorkspace(table);
        _staging = _workspace.folder();
        try {
            _inputs = table.inputs();
        } catch (RuntimeException | Error e) {
            _workspace.close();
            throw e;
        }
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
            // A rewrite waits for the entry from here on. One that began earlier has changed the definition by now.
            _table.checkFits(_definition);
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
        _workspace.close();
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
