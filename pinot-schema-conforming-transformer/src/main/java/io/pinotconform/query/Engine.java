package io.pinotconform.query;

/** What runs a rewritten query. */
public enum Engine {
    SINGLE_STAGE,
    MULTI_STAGE,
    /** The single-stage engine in one process, over all of a table. */
    FOLDER
}
