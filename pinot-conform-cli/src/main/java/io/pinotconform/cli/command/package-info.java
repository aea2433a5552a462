/** The commands. They read their options, and pass plain settings to the packages that do the work. */
@NullMarked
package io.pinotconform.cli.command;

import org.jspecify.annotations.NullMarked;
