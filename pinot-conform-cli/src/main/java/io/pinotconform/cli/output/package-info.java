/** What the user sees: results, notes and failures. */
@NullMarked
package io.pinotconform.cli.output;

import org.jspecify.annotations.NullMarked;
