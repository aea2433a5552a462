/** What a scheduled load needs around it: its job file, and what follows its outcome. */
@NullMarked
package io.pinotconform.cli.job;

import org.jspecify.annotations.NullMarked;
