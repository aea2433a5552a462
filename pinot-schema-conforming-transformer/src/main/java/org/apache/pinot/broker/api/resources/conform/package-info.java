/** A broker looks for request filters only below its own package. */
@NullMarked
package org.apache.pinot.broker.api.resources.conform;

import org.jspecify.annotations.NullMarked;
