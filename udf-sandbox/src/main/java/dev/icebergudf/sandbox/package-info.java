/**
 * Runs stock Trino, stock Spark and Iceberg's REST catalog as child processes on loopback. Start at
 * {@link dev.icebergudf.sandbox.Sandbox}. Public for this project's commands and tests only.
 */
@NullMarked
package dev.icebergudf.sandbox;

import org.jspecify.annotations.NullMarked;
