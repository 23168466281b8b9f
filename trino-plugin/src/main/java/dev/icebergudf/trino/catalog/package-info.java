/** A function catalog by Trino's names, with Trino's types and errors. */
@NullMarked
package dev.icebergudf.trino.catalog;

import org.jspecify.annotations.NullMarked;
