/**
 * Turns a call into its body: parses the text, analyzes it apart from the caller, and caches the
 * result.
 */
@NullMarked
package dev.icebergudf.spark.body;

import org.jspecify.annotations.NullMarked;
