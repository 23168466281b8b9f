/**
 * The default mode, in which the inliner writes calls out in full: installs it, and offers it the
 * overloads.
 */
@NullMarked
package dev.icebergudf.trino.inline;

import org.jspecify.annotations.NullMarked;
