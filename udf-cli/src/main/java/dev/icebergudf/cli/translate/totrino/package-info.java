/** Translates a body from Spark to Trino, starting from Spark's own analysis of it. */
@NullMarked
package dev.icebergudf.cli.translate.totrino;

import org.jspecify.annotations.NullMarked;
