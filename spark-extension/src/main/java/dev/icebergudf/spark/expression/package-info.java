/**
 * The Catalyst expressions of our own that stand in an analyzed plan, and the rewrites that they
 * share.
 */
@NullMarked
package dev.icebergudf.spark.expression;

import org.jspecify.annotations.NullMarked;
