/** The typed config block, path patterns, and their validation against a table. */
@NullMarked
package io.pinotconform.config;

import org.jspecify.annotations.NullMarked;
