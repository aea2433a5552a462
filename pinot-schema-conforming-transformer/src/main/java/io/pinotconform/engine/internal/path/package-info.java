/** Reading the value at a path from stored JSON, for the SQL functions. */
@NullMarked
package io.pinotconform.engine.internal.path;

import org.jspecify.annotations.NullMarked;
