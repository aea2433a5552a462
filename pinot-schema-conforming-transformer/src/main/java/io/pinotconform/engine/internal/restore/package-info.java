/** Rebuilds records from rows, in Java and in SQL. */
@NullMarked
package io.pinotconform.engine.internal.restore;

import org.jspecify.annotations.NullMarked;
