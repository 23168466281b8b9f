/** A set of functions, the engines' parsers for their bodies, and who calls whom. */
@NullMarked
package dev.icebergudf.cli.library;

import org.jspecify.annotations.NullMarked;
