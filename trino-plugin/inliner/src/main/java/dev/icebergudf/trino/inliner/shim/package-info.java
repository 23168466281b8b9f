/** What differs between releases of Trino: one named method for each difference. */
@NullMarked
package dev.icebergudf.trino.inliner.shim;

import org.jspecify.annotations.NullMarked;
