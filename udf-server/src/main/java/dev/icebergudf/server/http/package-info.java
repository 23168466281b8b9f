/** The read-only REST catalog over a store. */
@NullMarked
package dev.icebergudf.server.http;

import org.jspecify.annotations.NullMarked;
