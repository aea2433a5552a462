package io.pinotconform.cli.store.cluster;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.commons.io.FileUtils;

/** A temporary folder for downloaded segments. After Ctrl-C too, no copy of a table's rows stays behind. */
final class ScratchFolder implements AutoCloseable {
    private final Path _folder;
    private final Thread _cleaner = new Thread(this::delete);

    ScratchFolder() throws IOException {
        _folder = Files.createTempDirectory("pinot-conform-");
        Runtime.getRuntime().addShutdownHook(_cleaner);
    }

    Path resolve(String name) {
        return _folder.resolve(name);
    }

    private void delete() {
        FileUtils.deleteQuietly(_folder.toFile());
    }

    @Override
    public void close() {
        delete();
        Runtime.getRuntime().removeShutdownHook(_cleaner);
    }
}
