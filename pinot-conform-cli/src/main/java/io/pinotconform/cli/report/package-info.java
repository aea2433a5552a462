/** What a load did with each record, for programs and for people. */
@NullMarked
package io.pinotconform.cli.report;

import org.jspecify.annotations.NullMarked;
