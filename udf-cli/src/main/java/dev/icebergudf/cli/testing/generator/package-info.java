/** Generates the arguments of calls, and shrinks them. */
@NullMarked
package dev.icebergudf.cli.testing.generator;

import org.jspecify.annotations.NullMarked;
