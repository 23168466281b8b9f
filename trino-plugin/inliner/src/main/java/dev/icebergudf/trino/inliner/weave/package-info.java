/**
 * Puts advice into Trino's methods. Each piece hands the method's state to the room that does the
 * work, which first finds, at little cost, whether a catalog function is involved.
 */
@NullMarked
package dev.icebergudf.trino.inliner.weave;

import org.jspecify.annotations.NullMarked;
