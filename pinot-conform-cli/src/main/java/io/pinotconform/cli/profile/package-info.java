/** What the paths of some records hold, measured in bounded memory. */
@NullMarked
package io.pinotconform.cli.profile;

import org.jspecify.annotations.NullMarked;
