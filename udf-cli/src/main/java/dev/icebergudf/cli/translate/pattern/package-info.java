/**
 * Regular expressions and date patterns, which are languages of their own within a body. Each is
 * read in one engine's syntax and written in the other's, and a token that is not known here is
 * refused. Start at {@link dev.icebergudf.cli.translate.pattern.Regex} and {@link
 * dev.icebergudf.cli.translate.pattern.DatePattern}.
 */
@NullMarked
package dev.icebergudf.cli.translate.pattern;

import org.jspecify.annotations.NullMarked;
