/** What an engine holds for each catalog: cached lookups, and one view of them per query. */
@NullMarked
package dev.icebergudf.cache;

import org.jspecify.annotations.NullMarked;
