/** Rules about table configs and keys that the config, the engine and the command line share. */
@NullMarked
package io.pinotconform.config.internal;

import org.jspecify.annotations.NullMarked;
