/** A table on a Pinot cluster, reached through its controller and brokers. */
@NullMarked
package io.pinotconform.cli.store.cluster;

import org.jspecify.annotations.NullMarked;
