/** Giving stored paths columns of their own, while queries by their names keep their answers. */
@NullMarked
package io.pinotconform.cli.promote;

import org.jspecify.annotations.NullMarked;
