/** A controller looks for request filters only below its own package. */
@NullMarked
package org.apache.pinot.controller.api.resources.conform;

import org.jspecify.annotations.NullMarked;
