/** Finds mistakes in a body with no test to go by, by asking the engines and their parsers. */
@NullMarked
package dev.icebergudf.cli.testing.findings;

import org.jspecify.annotations.NullMarked;
