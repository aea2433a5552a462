/** Building, naming, checking and opening Pinot segments. */
@NullMarked
package io.pinotconform.cli.segment;

import org.jspecify.annotations.NullMarked;
