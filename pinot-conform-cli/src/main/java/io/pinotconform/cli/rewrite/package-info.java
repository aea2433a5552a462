/** Bringing stored segments up to a table's definition. */
@NullMarked
package io.pinotconform.cli.rewrite;

import org.jspecify.annotations.NullMarked;
