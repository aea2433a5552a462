/** A table on the local disk: its definition, its segments, and the ways in and out. */
@NullMarked
package io.pinotconform.cli.table;

import org.jspecify.annotations.NullMarked;
