/** What goes into a translation of a body and what comes out, in either direction. */
@NullMarked
package dev.icebergudf.cli.translate;

import org.jspecify.annotations.NullMarked;
