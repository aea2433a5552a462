/** Reads a path's values from a segment, a block of rows at a time. */
@NullMarked
package io.pinotconform.query.scan;

import org.jspecify.annotations.NullMarked;
