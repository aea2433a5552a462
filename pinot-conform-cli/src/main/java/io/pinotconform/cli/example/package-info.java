/** The example log, and the comparison that shows that its records come back whole. */
@NullMarked
package io.pinotconform.cli.example;

import org.jspecify.annotations.NullMarked;
