/** A table's schema and config, compiled once into what each record then follows. */
@NullMarked
package io.pinotconform.engine.internal.plan;

import org.jspecify.annotations.NullMarked;
