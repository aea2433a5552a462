/** Scans, decodes and writes JSON in UTF-8. It knows nothing of Pinot, or of the rest of this project. */
@NullMarked
package io.pinotconform.json;

import org.jspecify.annotations.NullMarked;
