/**
 * The rules for Spark's expressions, in a file for each family. Each is exact, or notes a named
 * difference, or refuses.
 */
@NullMarked
package dev.icebergudf.cli.translate.totrino.rules;

import org.jspecify.annotations.NullMarked;
