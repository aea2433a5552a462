package io.pinotconform.cli.store;

/**
 * What rewriting changes in some segments.
 *
 * @param segments those that must be rebuilt, for their rows or only for their columns or indexes
 * @param rows rows whose record is placed otherwise, or loses a newly dropped value
 * @param replayed rejects that become rows
 * @param scrubbedRejects rejects that stay, and lose a newly dropped value
 */
public record RewriteCounts(long segments, long rows, long replayed, long scrubbedRejects) {
    public static final RewriteCounts NONE = new RewriteCounts(0, 0, 0, 0);

    public RewriteCounts plus(RewriteCounts other) {
        return new RewriteCounts(
                segments + other.segments,
                rows + other.rows,
                replayed + other.replayed,
                scrubbedRejects + other.scrubbedRejects);
    }
}
