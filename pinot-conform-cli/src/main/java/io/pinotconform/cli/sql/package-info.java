/** SQL statements, the prompt that reads them, and Pinot's single-stage query engine, run in this process. */
@NullMarked
package io.pinotconform.cli.sql;

import org.jspecify.annotations.NullMarked;
