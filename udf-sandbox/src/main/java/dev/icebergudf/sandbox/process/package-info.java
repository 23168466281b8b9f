/** Finds a JDK, fetches the jars of an engine's release, and starts them as a child process. */
@NullMarked
package dev.icebergudf.sandbox.process;

import org.jspecify.annotations.NullMarked;
