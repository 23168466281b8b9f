/** The parse trees of the engines' own parsers, and what a body holds by its syntax alone. */
@NullMarked
package dev.icebergudf.cli.syntax;

import org.jspecify.annotations.NullMarked;
