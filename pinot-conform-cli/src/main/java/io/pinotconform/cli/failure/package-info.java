/** The exception that ends a command with a message for the user. */
@NullMarked
package io.pinotconform.cli.failure;

import org.jspecify.annotations.NullMarked;
