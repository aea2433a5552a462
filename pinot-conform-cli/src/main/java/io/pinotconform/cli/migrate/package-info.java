/** Moves a table from Pinot's built-in transformer to the plugin, and compares what the two store. */
@NullMarked
package io.pinotconform.cli.migrate;

import org.jspecify.annotations.NullMarked;
