/** Each reliance on what Pinot does not promise. It knows Pinot, and nothing of records. */
@NullMarked
package io.pinotconform.compat;

import org.jspecify.annotations.NullMarked;
