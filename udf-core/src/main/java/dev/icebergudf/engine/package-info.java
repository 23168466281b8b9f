/**
 * What the engines' adapters and the command line share, beyond the library's API. These classes
 * are public only so that those modules can reach them, and may change in any release.
 */
@NullMarked
package dev.icebergudf.engine;

import org.jspecify.annotations.NullMarked;
