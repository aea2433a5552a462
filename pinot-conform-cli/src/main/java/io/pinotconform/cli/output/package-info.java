/** What the user sees: results, records and notes. */
@NullMarked
package io.pinotconform.cli.output;

import org.jspecify.annotations.NullMarked;
