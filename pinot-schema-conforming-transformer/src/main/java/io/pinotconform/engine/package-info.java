/** The supported API for programs that embed the engine. The work is done in the packages below {@code internal}. */
@NullMarked
package io.pinotconform.engine;

import org.jspecify.annotations.NullMarked;
