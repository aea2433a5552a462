/** Conforming stored rows again, and finding the secrets that they still hold. */
@NullMarked
package io.pinotconform.engine.internal.rewrite;

import org.jspecify.annotations.NullMarked;
