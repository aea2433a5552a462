package io.pinotconform.cli.store;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** One load's change to a table: all of it or none. Closing without a commit leaves the table as it was. */
public interface TableUpdate extends Closeable {
    /** What the table held when the update began. */
    List<Manifest.Input> inputs();

    /** Where to build segments. It is removed on closing. */
    Path stagingFolder();

    /** Swaps some of {@link #inputs()} for others, whose segments lie in the staging folder, in one step. */
    void commit(List<Manifest.Input> removed, List<Manifest.Input> added) throws IOException;
}
