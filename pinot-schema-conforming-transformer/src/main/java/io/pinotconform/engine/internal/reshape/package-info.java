/** Parses strings, converts key-value arrays, hashes and redacts: from a record's bytes to those that are conformed. */
@NullMarked
package io.pinotconform.engine.internal.reshape;

import org.jspecify.annotations.NullMarked;
