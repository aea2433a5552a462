package io.pinotconform.cli.table;

import io.pinotconform.cli.definition.StoredDefinition;
import io.pinotconform.cli.definition.TableDefinition;
import io.pinotconform.cli.folder.Manifest;
import io.pinotconform.cli.folder.TableFolder;
import io.pinotconform.cli.output.Console;
import io.pinotconform.cli.output.Failure;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A table in a folder. The first update creates the folder. */
public record LocalTable(Path folder) implements Table {
    @Override
    public TableDefinition definition() throws IOException {
        return TableFolder.open(folder).definition();
    }

    @Override
    public StoredDefinition stored() throws IOException {
        return StoredDefinition.of(List.of(definition()));
    }

    @Override
    public void checkUpdate(TableDefinition definition, @Nullable String replacedSource) throws IOException {
        checkWritable(folder);
        inputs();
        requireSame(TableFolder.SCHEMA, definition::isSchemaIn, "--schema");
        requireSame(TableFolder.TABLE, definition::isTableConfigIn, "--table");
    }

    @Override
    public TableUpdate beginUpdate(TableDefinition definition, @Nullable String replacedSource, Console console)
            throws IOException {
        return new FolderUpdate(this, definition);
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

    List<Manifest.Input> inputs() throws IOException {
        return TableFolder.isOne(folder) ? TableFolder.readManifest(folder).inputs() : List.of();
    }

    private void requireSame(String file, Predicate<Path> isSame, String option) {
        Path stored = folder.resolve(file);
        if (Files.exists(stored) && !isSame.test(stored)) {
            throw new Failure(stored + " differs from " + option + ", and a folder holds one table. Give " + option
                    + " " + stored + " to add to it, or another folder as --out.");
        }
    }
}
