package io.pinotconform.cli.load;

import io.pinotconform.cli.store.Manifest;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What a load does to the rows that the table has. */
public enum Mode {
    APPEND,
    REPLACE_SOURCE,
    REPLACE_ALL;

    boolean replaces(Manifest.Input earlier, @Nullable String source) {
        return this == REPLACE_ALL || (this == REPLACE_SOURCE && Objects.equals(earlier.source(), source));
    }

    /** The load's source if this mode replaces just that source, or else null. */
    public @Nullable String replacedSource(@Nullable String source) {
        return this == REPLACE_SOURCE ? source : null;
    }

    /** As it is typed after {@code --mode}. */
    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
