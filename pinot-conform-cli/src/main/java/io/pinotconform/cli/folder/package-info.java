/** A table folder on the local disk, opened for reading: its manifest, its segments and their records. */
@NullMarked
package io.pinotconform.cli.folder;

import org.jspecify.annotations.NullMarked;
