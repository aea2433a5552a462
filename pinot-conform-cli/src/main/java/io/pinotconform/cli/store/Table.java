package io.pinotconform.cli.store;

import io.pinotconform.cli.definition.StoredDefinition;
import io.pinotconform.cli.definition.TableDefinition;
import io.pinotconform.cli.output.Console;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.apache.commons.io.function.IOSupplier;
import org.jspecify.annotations.Nullable;

/** A table, in a folder or on a controller. */
public interface Table {
    /** The schema and the table config that the table has now. Fails if there is no such table. */
    TableDefinition definition() throws IOException;

    /** One definition for each table config: two for a hybrid table, and otherwise one. */
    List<TableDefinition> tableConfigs() throws IOException;

    /** The schema with all table configs. */
    default StoredDefinition stored() throws IOException {
        return StoredDefinition.of(tableConfigs());
    }

    /** The configs that the table would have if those in a file replaced its current ones. It changes nothing. */
    List<TableDefinition> replaceConfigs(
            List<TableDefinition> current, List<TableDefinition> given, Path file, Console console);

    /** The console is told of rows that a query would see and these records lack, and the other way round. */
    TableRecords records(TableRecords.Selection selection, Console console) throws IOException;

    /** The call that commits consuming segments, whose rows cannot be read before. Empty without a stream. */
    Optional<String> commitCall();

    /** Visits the segments of one of {@link #tableConfigs}. Returns how many were skipped as still consuming. */
    long forEachSegment(TableDefinition config, SegmentVisitor visitor) throws IOException;

    /** Fails where {@link #beginUpdate} would, but writes nothing. */
    void checkUpdate(TableDefinition definition, @Nullable String replacedSource) throws IOException;

    /**
     * Locks the table for one update. Fails unless the table can take segments that are built with this definition.
     *
     * @param replacedSource the source whose segments the update replaces, if it replaces just one
     */
    TableUpdate beginUpdate(TableDefinition definition, @Nullable String replacedSource, Console console)
            throws IOException;

    /** Locks the table until the rewriter is closed. Fails if its rows cannot be rewritten safely. */
    TableRewriter rewriter(Console console) throws IOException;

    /** Takes a table's segments, one at a time. */
    interface SegmentVisitor {
        /** The supplier fetches the segment's folder, or gives null if the segment has been deleted since */
        void visit(String name, IOSupplier<@Nullable Path> files) throws IOException;
    }
}
