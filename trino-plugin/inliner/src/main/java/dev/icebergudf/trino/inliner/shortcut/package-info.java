/** Makes a call faster than its body written out: by methods of its own, and by a memo. */
@NullMarked
package dev.icebergudf.trino.inliner.shortcut;

import org.jspecify.annotations.NullMarked;
