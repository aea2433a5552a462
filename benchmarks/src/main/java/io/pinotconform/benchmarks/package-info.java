/** JMH benchmarks against Pinot's built-in transformer. {@code benchmarks/run} starts them. */
@NullMarked
package io.pinotconform.benchmarks;

import org.jspecify.annotations.NullMarked;
