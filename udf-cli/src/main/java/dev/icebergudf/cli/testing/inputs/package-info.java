/**
 * Calls a function with generated inputs in both engines, and finds the smallest on which they
 * differ.
 */
@NullMarked
package dev.icebergudf.cli.testing.inputs;

import org.jspecify.annotations.NullMarked;
