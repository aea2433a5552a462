/** The commands, one class each. The commands are API; the classes of this module are not. */
@NullMarked
package io.pinotconform.cli;

import org.jspecify.annotations.NullMarked;
