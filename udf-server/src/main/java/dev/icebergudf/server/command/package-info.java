/** The {@code serve} command, and what it shares with the other commands of {@code iceberg-udf}. */
@NullMarked
package dev.icebergudf.server.command;

import org.jspecify.annotations.NullMarked;
