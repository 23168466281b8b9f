/**
 * Turns an engine's own CREATE FUNCTION statements into sources. Start at {@link
 * dev.icebergudf.cli.importing.Importer}.
 */
@NullMarked
package dev.icebergudf.cli.importing;

import org.jspecify.annotations.NullMarked;
