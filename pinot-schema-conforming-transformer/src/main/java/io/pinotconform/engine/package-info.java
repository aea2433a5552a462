/** Turns JSON records into rows and back. Start at {@link io.pinotconform.engine.ConformPlan}. */
@NullMarked
package io.pinotconform.engine;

import org.jspecify.annotations.NullMarked;
