/** Stores by their location: opening one of either kind, and copying one to another. */
@NullMarked
package dev.icebergudf.server.location;

import org.jspecify.annotations.NullMarked;
