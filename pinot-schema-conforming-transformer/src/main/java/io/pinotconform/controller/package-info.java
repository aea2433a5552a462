/** Calls a controller or a broker over HTTP. The plugin and the command line share it; it is no supported API. */
@NullMarked
package io.pinotconform.controller;

import org.jspecify.annotations.NullMarked;
