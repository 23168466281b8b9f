/** The running engines that tests use, and the statements that call a function in them. */
@NullMarked
package dev.icebergudf.cli.testing.engines;

import org.jspecify.annotations.NullMarked;
