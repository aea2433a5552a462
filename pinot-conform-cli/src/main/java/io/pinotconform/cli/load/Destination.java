package io.pinotconform.cli.load;

import io.pinotconform.cli.definition.TableDefinition;
import io.pinotconform.cli.failure.Failure;
import io.pinotconform.cli.output.Console;
import io.pinotconform.cli.segment.SegmentNames;
import io.pinotconform.cli.store.Manifest;
import io.pinotconform.cli.store.Table;
import io.pinotconform.cli.store.TableUpdate;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.jspecify.annotations.Nullable;

/**
 * The table that a load writes to, with the rules of its mode. They are the same for a folder and a controller. Closing
 * without a commit leaves the table as it was.
 */
public final class Destination implements Closeable {
    private static final int MAX_REMOVALS = 20;

    private final TableUpdate _update;
    private final SegmentNames _names;
    private final Mode _mode;
    private final @Nullable String _source;
    private final Console _console;
    private final List<Manifest.Input> _kept = new ArrayList<>();
    private final List<Manifest.Input> _replaced = new ArrayList<>();
    private final List<Manifest.Input> _added = new ArrayList<>();

    /** Begins an update of the table, with segments that are built with this definition. */
    public Destination(Table table, TableDefinition definition, Mode mode, @Nullable String source, Console console)
            throws IOException {
        _names = new SegmentNames(definition.name());
        _update = table.beginUpdate(definition, mode.replacedSource(source), console);
        _mode = mode;
        _source = source;
        _console = console;
        _update.inputs().forEach(earlier -> (mode.replaces(earlier, source) ? _replaced : _kept).add(earlier));
    }

    /** Whether to skip an input, as its content is there already. */
    synchronized boolean holds(String sha256) {
        return has(known(), sha256);
    }

    /** The inputs with rows that a new input must not repeat. */
    synchronized List<Manifest.Input> loaded() {
        return known().stream()
                .filter(input -> input.bytes() > 0 && !input.segments().isEmpty())
                .toList();
    }

    /** The inputs to skip. A replacing load skips none of another source, as that source may be replaced next. */
    private List<Manifest.Input> known() {
        return Stream.concat(
                        _kept.stream().filter(input -> _mode == Mode.APPEND || input.source() == null), _added.stream())
                .toList();
    }

    /** For segments. It is removed on closing, or by the next load after a kill. */
    Path stagingFolder() {
        return _update.stagingFolder();
    }

    /** For records that wait for a builder, and so still hold dropped values. It lies in the staging folder. */
    Path spoolFolder() {
        return stagingFolder().resolve("spool");
    }

    /**
     * Removes the working files while other threads still write them. The spool is removed first: a builder
     * makes the staging folder again if it is missing, but nothing makes the spool.
     */
    void abandon() {
        for (Path folder : List.of(spoolFolder(), stagingFolder())) {
            for (int tries = 0; tries < MAX_REMOVALS && Files.exists(folder); tries++) {
                FileUtils.deleteQuietly(folder.toFile());
            }
        }
    }

    String segmentName(String sha256, int sequence) {
        return _names.name(sha256, sequence);
    }

    /**
     * Adds an input whose segments lie in the staging folder under their names. One without segments is remembered
     * too: its records may be duplicates of another input's, which a second run would skip.
     */
    synchronized void add(Manifest.Input input) {
        if (!input.segments().isEmpty() && has(_kept, input.sha256())) {
            _console.note("warning: the table has the content of " + input.file()
                    + " from another source too, so those records are stored twice.");
        }
        _added.add(new Manifest.Input(input.file(), input.bytes(), input.sha256(), input.segments(), _source));
    }

    synchronized void commit() throws IOException {
        boolean hasRows = !Manifest.segmentNames(_added).isEmpty();
        int old = Manifest.segmentNames(_replaced).size();
        if (!hasRows && old > 0) {
            throw new Failure("The input gave no rows, so --mode " + _mode + " would only delete "
                    + Console.count(old, "segment") + ". The table is as it was. Check the input.");
        }
        _update.commit(_replaced, hasRows ? _added : List.of());
        if (_mode != Mode.APPEND) {
            _console.note("Replaced " + Console.count(old, "earlier segment")
                    + (_mode == Mode.REPLACE_SOURCE ? " of the source " + _source : "") + ".");
        }
    }

    @Override
    public void close() throws IOException {
        _update.close();
    }

    private static boolean has(List<Manifest.Input> inputs, String sha256) {
        return inputs.stream().anyMatch(input -> input.sha256().equals(sha256));
    }
}
