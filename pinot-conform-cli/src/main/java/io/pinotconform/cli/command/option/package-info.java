/** Groups of options that several commands share, and what is made of their values. */
@NullMarked
package io.pinotconform.cli.command.option;

import org.jspecify.annotations.NullMarked;
