/** One load: reads the inputs, accounts for every record, and builds the segments. */
@NullMarked
package io.pinotconform.cli.load;

import org.jspecify.annotations.NullMarked;
