/** Lays out text for a terminal. */
@NullMarked
package dev.icebergudf.cli.text;

import org.jspecify.annotations.NullMarked;
