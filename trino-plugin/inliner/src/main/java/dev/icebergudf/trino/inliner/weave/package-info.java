/**
 * Puts advice into Trino's methods, and leads from each piece of advice to the room that does the
 * work.
 */
@NullMarked
package dev.icebergudf.trino.inliner.weave;

import org.jspecify.annotations.NullMarked;
