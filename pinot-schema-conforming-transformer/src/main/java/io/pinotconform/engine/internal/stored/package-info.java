/** Recognises the rows that Pinot reads back from a segment, and protects them from the pipeline. */
@NullMarked
package io.pinotconform.engine.internal.stored;

import org.jspecify.annotations.NullMarked;
