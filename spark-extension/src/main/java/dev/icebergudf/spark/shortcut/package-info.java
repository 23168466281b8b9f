/** What makes a call faster than its body written out, applied to the physical plan. */
@NullMarked
package dev.icebergudf.spark.shortcut;

import org.jspecify.annotations.NullMarked;
