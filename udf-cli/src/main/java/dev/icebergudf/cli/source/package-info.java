/** A folder of function sources, in YAML or the spec's JSON. */
@NullMarked
package dev.icebergudf.cli.source;

import org.jspecify.annotations.NullMarked;
