/** Calls a function in both engines, and finds the smallest input on which they differ. */
@NullMarked
package dev.icebergudf.cli.testing.verifier;

import org.jspecify.annotations.NullMarked;
