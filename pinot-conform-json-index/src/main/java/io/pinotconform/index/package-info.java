/** A faster builder of Pinot's JSON index, which writes Pinot's own format and answers for consuming segments. */
@NullMarked
package io.pinotconform.index;

import org.jspecify.annotations.NullMarked;
