/** From a profile to a schema and a table config, each choice with its reason. */
@NullMarked
package io.pinotconform.cli.suggest;

import org.jspecify.annotations.NullMarked;
