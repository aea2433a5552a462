package io.pinotconform.cli.table;

import io.pinotconform.cli.definition.StoredDefinition;
import io.pinotconform.cli.definition.TableDefinition;
import io.pinotconform.cli.output.Console;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** A table, in a folder or on a controller. */
public sealed interface Table permits LocalTable, LiveTable {
    /** The schema and the table config that the table has now. Fails if there is no such table. */
    TableDefinition definition() throws IOException;

    /** The same with both halves of a hybrid table, or with a realtime table's only one. */
    StoredDefinition stored() throws IOException;

    /** Fails where {@link #beginUpdate} would, but writes nothing. */
    void checkUpdate(TableDefinition definition, @Nullable String replacedSource) throws IOException;

    /**
     * Locks the table for one update. Fails unless the table can take segments that are built with this definition.
     *
     * @param replacedSource the source whose segments the update replaces, if it replaces just one
     */
    TableUpdate beginUpdate(TableDefinition definition, @Nullable String replacedSource, Console console)
            throws IOException;
}
