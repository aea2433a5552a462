package io.pinotconform.cli.sql;

import java.util.Collection;
import org.jspecify.annotations.Nullable;

/** Where statements go: a folder's segments or a broker. Each method fails with a message for the user. */
public interface Queries extends AutoCloseable {
    QueryResult query(String sql);

    /** The query as SQL that names no path, and so runs on any broker. */
    String explain(String sql);

    /** The columns and paths of the named table, or of the only one. */
    Catalog describe(@Nullable String table);

    /** The names to complete at the prompt. In a folder they come from a sample of the rows. */
    Collection<String> names();

    @Override
    default void close() {}
}
