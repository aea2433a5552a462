/** How records have moved away from their table, and the safe changes that follow. */
@NullMarked
package io.pinotconform.cli.drift;

import org.jspecify.annotations.NullMarked;
