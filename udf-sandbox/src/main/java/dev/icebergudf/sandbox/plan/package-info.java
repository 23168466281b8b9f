/** Spark's analysis of a function's body, in a form that needs none of Spark's classes. */
@NullMarked
package dev.icebergudf.sandbox.plan;

import org.jspecify.annotations.NullMarked;
