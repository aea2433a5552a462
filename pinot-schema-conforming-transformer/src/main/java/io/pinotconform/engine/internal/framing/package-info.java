/** Splits messages and files into records, and describes the records that are rejected. */
@NullMarked
package io.pinotconform.engine.internal.framing;

import org.jspecify.annotations.NullMarked;
