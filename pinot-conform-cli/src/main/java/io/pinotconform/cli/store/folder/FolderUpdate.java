package io.pinotconform.cli.store.folder;

import io.pinotconform.cli.check.Finding;
import io.pinotconform.cli.definition.JsonFiles;
import io.pinotconform.cli.definition.TableDefinition;
import io.pinotconform.cli.output.Console;
import io.pinotconform.cli.store.LoadLock;
import io.pinotconform.cli.store.Manifest;
import io.pinotconform.cli.store.TableUpdate;
import java.io.File;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.apache.lucene.util.IOUtils;
import org.jspecify.annotations.Nullable;

/**
 * Changes a table folder, which it locks. Segments are built aside, and they and a new definition become the table's
 * when one rename replaces the manifest. Closing takes back all that was written and not committed.
 */
public final class FolderUpdate implements TableUpdate {
    private static final String LOCK = ".load-lock";
    private static final String STAGING = ".load-staging";

    private final LocalTable _table;
    private final Path _folder;
    private final Path _staging;
    /** What to remove if the update fails, latest first. */
    private final Deque<Path> _written = new ArrayDeque<>();

    private final Deque<Path> _createdFolders = new ArrayDeque<>();
    private final FileChannel _lock;
    private Manifest _manifest = Manifest.EMPTY;
    /** The definition for the next commit. */
    private @Nullable TableDefinition _definition;

    private boolean _isChange;

    public FolderUpdate(LocalTable table) throws IOException {
        Path folder = table.folder();
        _table = table;
        _folder = folder;
        _staging = folder.resolve(STAGING);
        LocalTable.checkWritable(folder);
        createFolder(folder.toAbsolutePath());
        Path lock = folder.resolve(LOCK);
        if (!Files.exists(lock)) {
            _written.push(lock);
        }
        _lock = LoadLock.take(lock, folder.toString());
        try {
            if (TableFolder.isOne(folder)) {
                _manifest = TableFolder.readManifest(folder);
            }
            // An update that was killed leaves this behind.
            FileUtils.deleteDirectory(_staging.toFile());
            Files.createDirectory(_staging);
        } catch (IOException | RuntimeException | Error e) {
            close();
            throw e;
        }
    }

    /** Makes this the table's definition at the next commit, or fails if that is unsafe. True if it is a change. */
    public boolean define(TableDefinition definition, Console console) throws IOException {
        List<Finding> warnings = _table.checkChange(definition);
        if (warnings != null) {
            warnings.forEach(warning -> console.note(Console.printable(warning.toString())));
        }
        _definition = definition;
        _isChange = warnings != null;
        return _isChange;
    }

    @Override
    public List<Manifest.Input> inputs() {
        return _manifest.inputs();
    }

    @Override
    public Path stagingFolder() {
        return _staging;
    }

    @Override
    public void commit(List<Manifest.Input> removed, List<Manifest.Input> added) throws IOException {
        List<Manifest.Input> inputs = new ArrayList<>(inputs());
        inputs.removeAll(removed);
        inputs.addAll(added);
        commit(_manifest.withInputs(inputs), Manifest.segmentNames(added));
    }

    /** Commits no segment: only a new definition, and what a killed update left undone. */
    public void commit() throws IOException {
        commit(_manifest, List.of());
    }

    /** Swaps a segment for those in the staging folder that have its rows. */
    public void replace(Manifest.Segment old, List<Manifest.Segment> staged) throws IOException {
        commit(
                _manifest.replacing(old, staged),
                staged.stream().map(Manifest.Segment::name).toList());
    }

    private void commit(Manifest next, List<String> staged) throws IOException {
        Path segments = _folder.resolve(TableFolder.SEGMENTS);
        createFolder(segments);
        deleteUnlisted();
        for (String name : staged) {
            syncTree(_staging.resolve(name));
        }
        if (_definition != null) {
            writeIfAbsent(TableFolder.SCHEMA, _definition.schemaJson());
            writeIfAbsent(TableFolder.TABLE, _definition.tableJson());
        }
        // The manifest is written before any segment: segments without one are taken for a damaged table.
        writeIfAbsent(TableFolder.MANIFEST, Manifest.EMPTY);
        for (Path created : _createdFolders) {
            sync(created.toAbsolutePath().resolveSibling(""));
        }
        sync(_folder);
        for (String name : staged) {
            _written.push(Files.move(_staging.resolve(name), segments.resolve(name)));
            _table.afterFileStep().run();
        }
        sync(segments);
        writeManifest(
                _isChange && _definition != null
                        ? next.withDefinition(
                                _definition, TableFolder.open(_folder).columnsRemovedBy(_definition))
                        : next);
        _isChange = false;
        writeDefinitionFiles();
        deleteUnlisted();
    }

    private void writeManifest(Manifest manifest) throws IOException {
        write(TableFolder.MANIFEST, manifest);
        _manifest = manifest;
        _written.clear();
        _createdFolders.clear();
        // Until the rename is on disk, a power cut can bring back the manifest that lists the replaced segments.
        sync(_folder);
    }

    /** Two files cannot be replaced in one step, so readers take the definition from the manifest until both are. */
    private void writeDefinitionFiles() {
        Manifest.Definition definition = _manifest.definition();
        if (definition == null) {
            return;
        }
        try {
            write(TableFolder.SCHEMA, definition.schema());
            write(TableFolder.TABLE, definition.table());
            sync(_folder);
            writeManifest(_manifest.withoutDefinition());
        } catch (IOException e) {
            // The update is committed and must not be reported as failed. The next one tries again.
        }
    }

    private static void syncTree(Path folder) throws IOException {
        try (Stream<Path> paths = Files.walk(folder)) {
            for (Path path : paths.toList()) {
                sync(path);
            }
        }
    }

    private static void sync(Path path) throws IOException {
        IOUtils.fsync(path, Files.isDirectory(path));
    }

    @Override
    public void close() throws IOException {
        try (_lock) {
            FileUtils.deleteDirectory(_staging.toFile());
            for (Path path : _written) {
                FileUtils.forceDelete(path.toFile());
            }
            for (Path folder : _createdFolders) {
                if (FileUtils.isEmptyDirectory(folder.toFile())) {
                    Files.delete(folder);
                }
            }
        }
    }

    /** Removes segments that were replaced, or that a killed update moved in. The next one retries a failed removal. */
    private void deleteUnlisted() {
        Set<String> listed = Set.copyOf(Manifest.segmentNames(inputs()));
        List<String> stored = TableFolder.storedSegments(_folder);
        // A manifest that lists what is not there is damaged or outdated, and cannot tell what is left over.
        if (Set.copyOf(stored).containsAll(listed)) {
            stored.stream().filter(name -> !listed.contains(name)).forEach(this::deleteSegment);
        }
    }

    /** It is moved away first, so that a reader of the earlier manifest finds all of its files or none. */
    private void deleteSegment(String name) {
        File segment = _folder.resolve(TableFolder.SEGMENTS).resolve(name).toFile();
        File aside = _staging.resolve(name + ".replaced").toFile();
        boolean isMoved = segment.renameTo(aside);
        _table.afterFileStep().run();
        FileUtils.deleteQuietly(isMoved ? aside : segment);
    }

    private void createFolder(Path folder) throws IOException {
        if (!Files.isDirectory(folder)) {
            if (folder.getParent() != null) {
                createFolder(folder.getParent());
            }
            _createdFolders.push(Files.createDirectories(folder));
        }
    }

    private void writeIfAbsent(String name, Object json) throws IOException {
        if (!Files.exists(_folder.resolve(name))) {
            _written.push(write(name, json));
        }
    }

    private Path write(String name, Object json) throws IOException {
        JsonFiles.write(_staging.resolve(name), json);
        sync(_staging.resolve(name));
        _table.afterFileStep().run();
        Path file = Files.move(_staging.resolve(name), _folder.resolve(name), StandardCopyOption.ATOMIC_MOVE);
        _table.afterFileStep().run();
        return file;
    }
}
