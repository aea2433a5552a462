package io.pinotconform.cli.table;

import io.pinotconform.cli.output.Failure;
import java.io.File;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import org.apache.commons.io.FileUtils;

/**
 * One load's change to a table folder: all of it or none. Segments are built aside, and become part of the table when
 * one rename replaces the manifest. Closing without a commit takes back all that was written.
 */
public final class FolderUpdate implements TableUpdate {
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

    public FolderUpdate(Path folder, TableDefinition definition) throws IOException {
        _folder = folder;
        _staging = folder.resolve(STAGING);
        _definition = definition;
        checkWritable(folder);
        createFolder(folder.toAbsolutePath());
        Path lock = folder.resolve(LOCK);
        if (!Files.exists(lock)) {
            _written.push(lock);
        }
        _lock = LoadLock.take(lock, folder.toString());
        try {
            check(folder, definition);
            _inputs.addAll(readInputs(folder));
            // A load that was killed leaves this behind.
            FileUtils.deleteDirectory(_staging.toFile());
            Files.createDirectory(_staging);
        } catch (IOException | RuntimeException e) {
            close();
            throw e;
        }
    }

    /** Fails unless the folder could take rows of this table. Writes nothing. */
    public static void check(Path folder, TableDefinition definition) throws IOException {
        checkWritable(folder);
        Path schema = folder.resolve(TableFolder.SCHEMA);
        Path table = folder.resolve(TableFolder.TABLE);
        if (Files.exists(schema) && !definition.isSchemaIn(schema)) {
            throw differs(schema, "--schema");
        }
        if (Files.exists(table) && !definition.isTableConfigIn(table)) {
            throw differs(table, "--table");
        }
        readInputs(folder);
    }

    /** Fails unless {@code --out} is a folder that can be written, or can be created. */
    public static void checkWritable(Path folder) {
        Path existing = folder;
        while (existing != null && !Files.exists(existing)) {
            existing = existing.toAbsolutePath().getParent();
        }
        if (existing != null && !Files.isDirectory(existing)) {
            throw new Failure(existing + " is a file. --out takes a folder.");
        }
        if (existing != null && !Files.isWritable(existing)) {
            throw new Failure(existing + ": permission denied. Give another folder as --out.");
        }
    }

    private static List<Manifest.Input> readInputs(Path folder) throws IOException {
        Path manifest = folder.resolve(TableFolder.MANIFEST);
        return Files.exists(manifest) ? Manifest.read(manifest).inputs() : List.of();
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
            _written.push(Files.move(_staging.resolve(name), segments.resolve(name)));
        }
        _inputs.removeAll(removed);
        _inputs.addAll(added);
        writeIfAbsent(TableFolder.SCHEMA, _definition.schemaJson());
        writeIfAbsent(TableFolder.TABLE, _definition.tableJson());
        write(TableFolder.MANIFEST, new Manifest(Manifest.FORMAT_VERSION, _inputs));
        _written.clear();
        _createdFolders.clear();
        deleteUnlisted();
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

    /** Removes segments that were replaced, or that a killed load moved in. What resists is left to the next load. */
    private void deleteUnlisted() {
        Set<String> listed = Set.copyOf(Manifest.segmentNames(_inputs));
        File[] unlisted = _folder.resolve(TableFolder.SEGMENTS)
                .toFile()
                .listFiles((parent, name) -> SegmentNames.isOurs(name) && !listed.contains(name));
        if (unlisted != null) {
            Arrays.stream(unlisted).forEach(FileUtils::deleteQuietly);
        }
    }

    private static Failure differs(Path stored, String option) {
        return new Failure(stored + " differs from " + option + ", and a folder holds one table. Give " + option + " "
                + stored + " to add to it, or another folder as --out.");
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
        return Files.move(_staging.resolve(name), _folder.resolve(name), StandardCopyOption.ATOMIC_MOVE);
    }
}
