/** Rewrites a query's paths into plain Pinot SQL. The broker and the command line share it; it is no supported API. */
@NullMarked
package io.pinotconform.query;

import org.jspecify.annotations.NullMarked;
