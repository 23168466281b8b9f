/** Finds the connector's overloads, on behalf of a caller. */
@NullMarked
package dev.icebergudf.trino.inliner.bridge;

import org.jspecify.annotations.NullMarked;
