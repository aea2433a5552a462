/** A table's schema and table config: reading, validating and comparing them. */
@NullMarked
package io.pinotconform.cli.definition;

import org.jspecify.annotations.NullMarked;
