/** Turns the operators of Spark's analyzed plan back into SELECT statements. */
@NullMarked
package dev.icebergudf.cli.translate.totrino.query;

import org.jspecify.annotations.NullMarked;
