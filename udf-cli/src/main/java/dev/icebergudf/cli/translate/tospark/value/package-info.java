/** What is known of a value of Trino's that is written for Spark, and how Trino coerces it. */
@NullMarked
package dev.icebergudf.cli.translate.tospark.value;

import org.jspecify.annotations.NullMarked;
