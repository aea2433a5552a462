/** Finds what is wrong with a table, or with a change to it. */
@NullMarked
package io.pinotconform.cli.check;

import org.jspecify.annotations.NullMarked;
