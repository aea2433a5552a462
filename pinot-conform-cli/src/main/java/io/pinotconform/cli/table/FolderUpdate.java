package io.pinotconform.cli.table;

import io.pinotconform.cli.output.Failure;
import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.apache.commons.io.FileUtils;

/**
 * One load's change to a table folder: all of it or none. Segments are built aside, and become part of the table when
 * one rename replaces the manifest. Closing without a commit takes back all that was written.
 */
final class FolderUpdate implements Closeable {
    private static final String LOCK = ".load-lock";
    private static final String STAGING = ".load-staging";

    private final Path _folder;
    private final Path _staging;
    private final TableDefinition _definition;
    private final List<Manifest.Input> _inputs = new ArrayList<>();
    private final List<String> _staged = new ArrayList<>();
    /** What to remove if the load fails, latest first. */
    private final Deque<Path> _written = new ArrayDeque<>();

    private final Deque<Path> _createdFolders = new ArrayDeque<>();
    private final FileChannel _lock;

    FolderUpdate(Path folder, TableDefinition definition) throws IOException {
        _folder = folder;
        _staging = folder.resolve(STAGING);
        _definition = definition;
        if (Files.exists(folder) && !Files.isDirectory(folder)) {
            throw new Failure(folder + " is a file. --out takes a folder.");
        }
        createFolder(folder.toAbsolutePath());
        _lock = lock();
        try {
            checkDefinition();
            if (Files.exists(folder.resolve(TableFolder.MANIFEST))) {
                _inputs.addAll(
                        Manifest.read(folder.resolve(TableFolder.MANIFEST)).inputs());
            }
            // A load that was killed leaves this behind.
            FileUtils.deleteDirectory(_staging.toFile());
            Files.createDirectory(_staging);
        } catch (IOException | RuntimeException e) {
            close();
            throw e;
        }
    }

    /** The inputs of earlier loads, then those added by this one. */
    List<Manifest.Input> inputs() {
        return List.copyOf(_inputs);
    }

    /** Where to build a segment. */
    Path stagingPath(String segment) {
        return _staging.resolve(segment);
    }

    void add(Manifest.Input input) {
        _inputs.add(input);
        input.segments().forEach(segment -> _staged.add(segment.name()));
    }

    void commit() throws IOException {
        Path segments = _folder.resolve(TableFolder.SEGMENTS);
        createFolder(segments);
        for (String name : _staged) {
            // The manifest does not list this name, so anything under it is from a load that was killed.
            FileUtils.deleteDirectory(segments.resolve(name).toFile());
            _written.push(Files.move(stagingPath(name), segments.resolve(name)));
        }
        writeIfAbsent(TableFolder.SCHEMA, _definition.schemaJson());
        writeIfAbsent(TableFolder.TABLE, _definition.tableJson());
        write(TableFolder.MANIFEST, new Manifest(Manifest.FORMAT_VERSION, _inputs));
        _written.clear();
        _createdFolders.clear();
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

    private FileChannel lock() throws IOException {
        Path file = _folder.resolve(LOCK);
        boolean existed = Files.exists(file);
        FileChannel channel = FileChannel.open(file, StandardOpenOption.CREATE, StandardOpenOption.WRITE);
        if (!tryLock(channel)) {
            channel.close();
            throw new Failure("Another load is writing to " + _folder + ". Run this one when it has ended.");
        }
        if (!existed) {
            _written.push(file);
        }
        return channel;
    }

    private static boolean tryLock(FileChannel channel) throws IOException {
        try {
            return channel.tryLock() != null;
        } catch (OverlappingFileLockException e) {
            return false;
        }
    }

    private void checkDefinition() {
        Path schema = _folder.resolve(TableFolder.SCHEMA);
        Path table = _folder.resolve(TableFolder.TABLE);
        if (Files.exists(schema) && !_definition.isSchemaIn(schema)) {
            throw differs(schema, "--schema");
        }
        if (Files.exists(table) && !_definition.isTableConfigIn(table)) {
            throw differs(table, "--table");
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
