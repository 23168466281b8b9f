/**
 * The mode of {@code iceberg-udf.inline=false}, in which scalars run as Trino's own SQL routines.
 */
@NullMarked
package dev.icebergudf.trino.routine;

import org.jspecify.annotations.NullMarked;
