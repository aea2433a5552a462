/** Rewrites the paths in queries on a broker. */
@NullMarked
package io.pinotconform.plugin.broker;

import org.jspecify.annotations.NullMarked;
