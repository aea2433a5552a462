package io.pinotconform.cli.rewrite;

import io.pinotconform.cli.definition.StoredDefinition;
import io.pinotconform.cli.output.Console;
import io.pinotconform.cli.table.LiveTable;
import io.pinotconform.cli.table.LocalTable;
import io.pinotconform.cli.table.Table;
import java.io.Closeable;
import java.io.IOException;

/**
 * Changes a table's definition, and brings its stored rows up to it. A kill at any moment leaves a table that answers
 * rightly.
 */
public interface TableRewriter extends Closeable {
    /**
     * Locks a table, in a folder or on a controller, until this is closed. Fails if its rows cannot be rewritten
     * safely.
     */
    static TableRewriter open(Table table, Console console) throws IOException {
        return table instanceof LiveTable live
                ? new ControllerRewriter(live, console)
                : new FolderRewriter((LocalTable) table, console);
    }

    /** Fails unless {@code check} finds the change safe. It changes nothing. */
    void check(StoredDefinition next) throws IOException;

    /** Fails if the heap is too small to rewrite the rows under this definition. It changes nothing. */
    void checkHeap(StoredDefinition next) throws IOException;

    /** Checks the definition and makes it the table's. Stored rows stay as they are, with nulls in new columns. */
    void apply(StoredDefinition next) throws IOException;

    /** What {@link #rewriteRows} would change under this definition. It changes nothing. */
    RewriteCounts survey(StoredDefinition next) throws IOException;

    /** Rewrites each segment that needs it, one at a time. On a cluster, consuming segments are committed first. */
    RewriteCounts rewriteRows() throws IOException;
}
