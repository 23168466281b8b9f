/**
 * Reads sources, in YAML or JSON, and reports each mistake by its line. It also edits their YAML.
 */
@NullMarked
package dev.icebergudf.cli.source.reader;

import org.jspecify.annotations.NullMarked;
