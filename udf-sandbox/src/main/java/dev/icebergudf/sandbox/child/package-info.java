/**
 * The main classes of the child processes. Each runs on its own engine's class path, where nothing
 * of this project exists but this module.
 */
@NullMarked
package dev.icebergudf.sandbox.child;

import org.jspecify.annotations.NullMarked;
