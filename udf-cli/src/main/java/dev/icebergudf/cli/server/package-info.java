/** The read-only REST catalog over a store. */
@NullMarked
package dev.icebergudf.cli.server;

import org.jspecify.annotations.NullMarked;
