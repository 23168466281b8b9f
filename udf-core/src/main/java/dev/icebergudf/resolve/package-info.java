/** What engines share when they resolve a call: an overload, its dialect and its errors. */
@NullMarked
package dev.icebergudf.resolve;

import org.jspecify.annotations.NullMarked;
