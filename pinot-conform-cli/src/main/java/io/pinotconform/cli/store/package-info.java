/** A table, wherever it is stored: its definition, its records, and the all-or-nothing updates of its segments. */
@NullMarked
package io.pinotconform.cli.store;

import org.jspecify.annotations.NullMarked;
