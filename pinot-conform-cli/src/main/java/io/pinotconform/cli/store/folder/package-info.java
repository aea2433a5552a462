/** A table in a folder on the local disk. */
@NullMarked
package io.pinotconform.cli.store.folder;

import org.jspecify.annotations.NullMarked;
