/** Users' files of every format, read as one JSON record at a time. */
@NullMarked
package io.pinotconform.cli.input;

import org.jspecify.annotations.NullMarked;
