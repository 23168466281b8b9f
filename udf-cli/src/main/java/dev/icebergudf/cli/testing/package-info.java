/** Runs the tests of function sources in real engines, and reports on them. */
@NullMarked
package dev.icebergudf.cli.testing;

import org.jspecify.annotations.NullMarked;
