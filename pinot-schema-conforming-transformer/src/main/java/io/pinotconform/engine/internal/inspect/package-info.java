/** The questions that the command line asks the engine, so that it keeps no copy of the engine's rules. */
@NullMarked
package io.pinotconform.engine.internal.inspect;

import org.jspecify.annotations.NullMarked;
