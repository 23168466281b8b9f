/** An engine's own SQL parser in a child process, with no running engine. */
@NullMarked
package dev.icebergudf.sandbox.parser;

import org.jspecify.annotations.NullMarked;
