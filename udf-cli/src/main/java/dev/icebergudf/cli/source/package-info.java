/** What a source says of a function: its metadata, its tests and its set-up. */
@NullMarked
package dev.icebergudf.cli.source;

import org.jspecify.annotations.NullMarked;
