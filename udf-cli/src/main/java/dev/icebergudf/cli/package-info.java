/** The {@code iceberg-udf} command: its entry point and one class for each subcommand. */
@NullMarked
package dev.icebergudf.cli;

import org.jspecify.annotations.NullMarked;
