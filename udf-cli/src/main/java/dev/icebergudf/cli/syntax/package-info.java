/**
 * Reads SQL with the engines' own parsers, and says what a body holds. Start at {@link
 * dev.icebergudf.cli.syntax.Parsers}.
 */
@NullMarked
package dev.icebergudf.cli.syntax;

import org.jspecify.annotations.NullMarked;
