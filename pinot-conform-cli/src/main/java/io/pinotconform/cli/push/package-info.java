/** Where the segments of a load go: a table folder, or a table behind a controller. */
@NullMarked
package io.pinotconform.cli.push;

import org.jspecify.annotations.NullMarked;
