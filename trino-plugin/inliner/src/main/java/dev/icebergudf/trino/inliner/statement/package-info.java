/** What a whole statement needs once it calls a catalog function. */
@NullMarked
package dev.icebergudf.trino.inliner.statement;

import org.jspecify.annotations.NullMarked;
