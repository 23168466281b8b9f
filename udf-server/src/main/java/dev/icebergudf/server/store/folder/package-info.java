/** A store in a folder, whose writers take turns on a lock. */
@NullMarked
package dev.icebergudf.server.store.folder;

import org.jspecify.annotations.NullMarked;
