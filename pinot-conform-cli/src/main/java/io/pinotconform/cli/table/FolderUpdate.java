package io.pinotconform.cli.table;

import io.pinotconform.cli.definition.JsonFiles;
import io.pinotconform.cli.definition.TableDefinition;
import io.pinotconform.cli.folder.Manifest;
import io.pinotconform.cli.folder.TableFolder;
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

/**
 * One load's change to a table folder: all of it or none. Segments are built aside, and become part of the table when
 * one rename replaces the manifest. Closing without a commit takes back all that was written.
 */
final class FolderUpdate implements TableUpdate {
    private static final String LOCK = ".load-lock";
    private static final String STAGING = ".load-staging";

    private final Path _folder;
    private final Path _staging;
    private final TableDefinition _definition;
    private final List<Manifest.Input> _inputs = new ArrayList<>();
    /** What to remove if the load fails, latest first. */
    private final Deque<Path> _written = new ArrayDeque<>();

    private final Deque<Path> _createdFolders = new ArrayDeque<>();
    private final FileChannel _lock;

    FolderUpdate(LocalTable table, TableDefinition definition) throws IOException {
        Path folder = table.folder();
        _folder = folder;
        _staging = folder.resolve(STAGING);
        _definition = definition;
        LocalTable.checkWritable(folder);
        createFolder(folder.toAbsolutePath());
        Path lock = folder.resolve(LOCK);
        if (!Files.exists(lock)) {
            _written.push(lock);
        }
        _lock = LoadLock.take(lock, folder.toString());
        try {
            table.checkUpdate(definition, null);
            _inputs.addAll(table.inputs());
            // A load that was killed leaves this behind.
            FileUtils.deleteDirectory(_staging.toFile());
            Files.createDirectory(_staging);
        } catch (IOException | RuntimeException | Error e) {
            close();
            throw e;
        }
    }

    @Override
    public List<Manifest.Input> inputs() {
        return List.copyOf(_inputs);
    }

    @Override
    public Path stagingFolder() {
        return _staging;
    }

    @Override
    public void commit(List<Manifest.Input> removed, List<Manifest.Input> added) throws IOException {
        Path segments = _folder.resolve(TableFolder.SEGMENTS);
        createFolder(segments);
        deleteUnlisted();
        for (String name : Manifest.segmentNames(added)) {
            syncTree(_staging.resolve(name));
        }
        writeIfAbsent(TableFolder.SCHEMA, _definition.schemaJson());
        writeIfAbsent(TableFolder.TABLE, _definition.tableJson());
        // The manifest is written before any segment: segments without one are taken for a damaged table.
        writeIfAbsent(TableFolder.MANIFEST, new Manifest(Manifest.FORMAT_VERSION, List.of()));
        for (Path created : _createdFolders) {
            sync(created.toAbsolutePath().resolveSibling(""));
        }
        sync(_folder);
        for (String name : Manifest.segmentNames(added)) {
            _written.push(Files.move(_staging.resolve(name), segments.resolve(name)));
        }
        sync(segments);
        _inputs.removeAll(removed);
        _inputs.addAll(added);
        write(TableFolder.MANIFEST, new Manifest(Manifest.FORMAT_VERSION, _inputs));
        _written.clear();
        _createdFolders.clear();
        // Until the rename is on disk, a power cut can bring back the manifest that lists the replaced segments.
        sync(_folder);
        deleteUnlisted();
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

    /** Removes segments that were replaced, or that a killed load moved in. The next load retries a failed removal. */
    private void deleteUnlisted() {
        Set<String> listed = Set.copyOf(Manifest.segmentNames(_inputs));
        List<String> stored = TableFolder.storedSegments(_folder);
        // A manifest that lists what is not there is damaged or outdated, and cannot tell what is left over.
        if (Set.copyOf(stored).containsAll(listed)) {
            stored.stream()
                    .filter(name -> !listed.contains(name))
                    .forEach(name -> FileUtils.deleteQuietly(
                            _folder.resolve(TableFolder.SEGMENTS).resolve(name).toFile()));
        }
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
        return Files.move(_staging.resolve(name), _folder.resolve(name), StandardCopyOption.ATOMIC_MOVE);
    }
}
