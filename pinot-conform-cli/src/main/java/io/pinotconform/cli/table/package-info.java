/** A table, in a folder or on a controller, and the all-or-nothing updates of its segments. */
@NullMarked
package io.pinotconform.cli.table;

import org.jspecify.annotations.NullMarked;
