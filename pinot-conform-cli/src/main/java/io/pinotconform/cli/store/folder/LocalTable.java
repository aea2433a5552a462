package io.pinotconform.cli.store.folder;

import io.pinotconform.cli.check.Finding;
import io.pinotconform.cli.check.LostRules;
import io.pinotconform.cli.definition.TableDefinition;
import io.pinotconform.cli.evolve.SafeChange;
import io.pinotconform.cli.failure.Failure;
import io.pinotconform.cli.output.Console;
import io.pinotconform.cli.store.Manifest;
import io.pinotconform.cli.store.Table;
import io.pinotconform.cli.store.TableRecords;
import io.pinotconform.cli.store.TableRewriter;
import io.pinotconform.cli.store.TableUpdate;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A table in a folder. The first update creates the folder.
 *
 * @param afterFileStep runs after each step that changes the folder, which is each state that a kill can leave
 */
public record LocalTable(Path folder, Runnable afterFileStep) implements Table {
    public LocalTable(Path folder) {
        this(folder, () -> {});
    }

    @Override
    public TableDefinition definition() throws IOException {
        return TableFolder.open(folder).definition();
    }

    @Override
    public List<TableDefinition> tableConfigs() throws IOException {
        return List.of(definition());
    }

    /** A folder has one config. */
    @Override
    public List<TableDefinition> replaceConfigs(
            List<TableDefinition> current, List<TableDefinition> given, Path file, Console console) {
        return given.subList(0, 1);
    }

    @Override
    public TableRecords records(TableRecords.Selection selection, Console console) throws IOException {
        return TableFolder.open(folder).records();
    }

    @Override
    public Optional<String> commitCall() {
        return Optional.empty();
    }

    @Override
    public long forEachSegment(TableDefinition config, SegmentVisitor visitor) throws IOException {
        TableFolder opened = TableFolder.open(folder);
        for (Manifest.Segment segment : opened.segments()) {
            visitor.visit(segment.name(), () -> opened.checkedPath(segment));
        }
        return 0;
    }

    @Override
    public TableRewriter rewriter(Console console) throws IOException {
        return new FolderRewriter(this, console);
    }

    @Override
    public void checkUpdate(TableDefinition definition, @Nullable String replacedSource) throws IOException {
        checkWritable(folder);
        refuseLostRules(definition);
        checkChange(definition);
    }

    @Override
    public TableUpdate beginUpdate(TableDefinition definition, @Nullable String replacedSource, Console console)
            throws IOException {
        FolderUpdate update = new FolderUpdate(this);
        try {
            refuseLostRules(definition);

            if (update.define(definition, console)) {
                console.note("note: this load changes the table's definition. To fill new columns in older rows, and to"
                        + " take newly secret values out of them, run 'pinot-conform rewrite' on the folder.");
            }
            return update;
        } catch (IOException | RuntimeException | Error e) {
            update.close();
            throw e;
        }
    }

    private void refuseLostRules(TableDefinition next) throws IOException {
        if (TableFolder.isOne(folder)) {
            LostRules.refuseInLoad(folder.toString(), definition(), next);
        }
    }

    /** Fails unless the table can take the definition, and returns the change's warnings. Null if it is no change. */
    public @Nullable List<Finding> checkChange(TableDefinition next) throws IOException {
        if (!TableFolder.isOne(folder)) {
            requireSameFiles(next);
            return null;
        }
        TableFolder stored = TableFolder.open(folder);
        return next.isSameAs(stored.definition())
                ? null
                : SafeChange.require(folder.toString(), stored.definition(), next, stored.leftoverColumns());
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

    /** Files that lie in a folder before its first load are the user's, and are not replaced. */
    private void requireSameFiles(TableDefinition given) {
        requireSame(TableFolder.SCHEMA, given::isSchemaIn, "--schema");
        requireSame(TableFolder.TABLE, given::isTableConfigIn, "--table");
    }

    private void requireSame(String file, Predicate<Path> isSame, String option) {
        Path stored = folder.resolve(file);
        if (Files.exists(stored) && !isSame.test(stored)) {
            throw new Failure(stored + " differs from " + option + ", and a folder holds one table. Give " + option
                    + " " + stored + " to add to it, or another folder as --out.");
        }
    }
}
