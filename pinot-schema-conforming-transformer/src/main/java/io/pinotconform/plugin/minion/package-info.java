/** Protects and rewrites the stored rows that Pinot's minion tasks send through the pipeline. */
@NullMarked
package io.pinotconform.plugin.minion;

import org.jspecify.annotations.NullMarked;
