/** Changing a table that has rows: comparing definitions, promoting paths and rewriting segments. */
@NullMarked
package io.pinotconform.cli.evolve;

import org.jspecify.annotations.NullMarked;
