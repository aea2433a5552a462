package io.pinotconform.cli.rewrite;

import io.pinotconform.cli.definition.TableDefinition;
import java.io.IOException;
import java.nio.file.Path;

/** Rewrites one unpacked segment under a table's definition. It never changes the segment that it is given. */
public final class SegmentRewriter {
    public SegmentRewriter(TableDefinition table) {}

    /** What {@link #rewrite} would change. */
    public RewriteCounts survey(Path segment) throws IOException {
        throw new UnsupportedOperationException();
    }

    /**
     * Builds the segment anew in {@code target}, whose file name is the new segment's name, and shows that each of its
     * rows restores as before, less what is newly dropped. It keeps the segment's custom metadata, stream offsets and
     * partitions.
     *
     * @return {@link RewriteCounts#NONE}, with nothing written, if the segment needs nothing
     */
    public RewriteCounts rewrite(Path segment, Path target) throws IOException {
        throw new UnsupportedOperationException();
    }
}
