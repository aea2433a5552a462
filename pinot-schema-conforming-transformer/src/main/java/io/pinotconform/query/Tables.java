package io.pinotconform.query;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the rewriter knows of the tables that a query names. A name may have a database before it. */
public interface Tables {
    /** Null unless the table has our block. */
    @Nullable
    PathTable find(String name);

    /** The columns of any other table, in order, or null if they are not known. */
    default @Nullable List<String> columnsOf(String name) {
        return null;
    }

    /**
     * Whether some row has the path, or false where that is not known. It then wins over a column in another letter
     * case.
     */
    default boolean isStored(String path) {
        return false;
    }
}
