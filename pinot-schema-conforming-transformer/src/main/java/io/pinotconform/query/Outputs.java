package io.pinotconform.query;

import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.apache.calcite.sql.SqlNode;
import org.jspecify.annotations.Nullable;

/** The result columns of a rewritten query, for the query around it. */
interface Outputs {
    /** What one result column holds, as the query inside sees it. Null if there is none of that name. */
    @Nullable
    Output find(String name);

    /** A path of a table whose {@code *} is selected, or null. */
    @Nullable
    Output path(String name);

    boolean hasPaths();

    /** Null if they are not known. */
    @Nullable
    List<String> names();

    boolean isScan();

    /** One column. */
    final class Output {
        final Name _name;
        /** Adds a column to the query inside, under a name. Null if that would change its rows. */
        final @Nullable BiConsumer<String, SqlNode> _adder;
        /** Adds the value's JSON in that way. Null if the value says as much. */
        final @Nullable Consumer<String> _jsonAdder;

        Output(Name name, @Nullable BiConsumer<String, SqlNode> adder, @Nullable Consumer<String> jsonAdder) {
            _name = name;
            _adder = adder;
            _jsonAdder = jsonAdder;
        }
    }

    /** Whether a column was added. */
    boolean hasHiddenColumns();
}
