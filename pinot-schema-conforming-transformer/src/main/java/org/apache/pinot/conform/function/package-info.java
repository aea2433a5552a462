/** The SQL functions. Pinot finds them only under its own name, in a package called {@code function}. */
@NullMarked
package org.apache.pinot.conform.function;

import org.jspecify.annotations.NullMarked;
