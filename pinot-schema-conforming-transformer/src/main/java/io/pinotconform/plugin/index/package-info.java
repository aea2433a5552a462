/**
 * How Pinot builds and opens the path index. Only {@code PathIndexPlugin} is loaded on a release that it does not know.
 */
@NullMarked
package io.pinotconform.plugin.index;

import org.jspecify.annotations.NullMarked;
