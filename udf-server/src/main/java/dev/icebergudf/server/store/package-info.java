/** What a store is: immutable metadata files, and a history for each function. */
@NullMarked
package dev.icebergudf.server.store;

import org.jspecify.annotations.NullMarked;
