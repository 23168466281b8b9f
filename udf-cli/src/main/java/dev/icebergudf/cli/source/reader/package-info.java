/** Reads a folder of sources, in YAML or the spec's JSON, and reports each mistake by its line. */
@NullMarked
package dev.icebergudf.cli.source.reader;

import org.jspecify.annotations.NullMarked;
