/**
 * Writes a library as an engine's own CREATE FUNCTION statements. Start at {@link
 * dev.icebergudf.cli.exporting.Exporter}.
 */
@NullMarked
package dev.icebergudf.cli.exporting;

import org.jspecify.annotations.NullMarked;
