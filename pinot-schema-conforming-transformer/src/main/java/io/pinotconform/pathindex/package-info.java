/** The path index: each path's values in a column of JSON, stored together. docs/path-index.md has its format. */
@NullMarked
package io.pinotconform.pathindex;

import org.jspecify.annotations.NullMarked;
