package io.pinotconform.cli.push;

import io.pinotconform.cli.table.Manifest;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What a load does to the rows that the table has. */
enum Mode {
    APPEND,
    REPLACE_SOURCE,
    REPLACE_ALL;

    boolean replaces(Manifest.Input earlier, @Nullable String source) {
        return this == REPLACE_ALL || (this == REPLACE_SOURCE && Objects.equals(earlier.source(), source));
    }

    /** As it is typed after {@code --mode}. */
    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
