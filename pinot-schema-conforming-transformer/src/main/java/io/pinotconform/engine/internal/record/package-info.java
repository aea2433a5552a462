/** One record's way from bytes to a row. */
@NullMarked
package io.pinotconform.engine.internal.record;

import org.jspecify.annotations.NullMarked;
