/** Columns, and the conversion of a JSON value to each type of column. */
@NullMarked
package io.pinotconform.engine.internal.column;

import org.jspecify.annotations.NullMarked;
