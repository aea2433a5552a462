package io.pinotconform.cli.store;

import io.pinotconform.cli.definition.StoredDefinition;
import java.io.Closeable;
import java.io.IOException;

/**
 * Changes a table's definition, and brings its stored rows up to it. A kill at any moment leaves a table that answers
 * rightly.
 */
public interface TableRewriter extends Closeable {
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
