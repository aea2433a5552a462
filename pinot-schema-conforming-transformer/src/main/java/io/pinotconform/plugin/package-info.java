/** The three routes by which Pinot reaches the engine: decoder, reader and enricher. */
@NullMarked
package io.pinotconform.plugin;

import org.jspecify.annotations.NullMarked;
