/**
 * The statements about functions: SHOW, DESCRIBE and REFRESH, and what {@code spark.catalog} asks.
 */
@NullMarked
package dev.icebergudf.spark.command;

import org.jspecify.annotations.NullMarked;
