/**
 * Applies rules to Spark's expressions, and tells them the types, bounds and nulls that they need.
 */
@NullMarked
package dev.icebergudf.cli.translate.totrino.expression;

import org.jspecify.annotations.NullMarked;
