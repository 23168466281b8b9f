/** What may go into a store. Sources are checked against it before any store is opened. */
@NullMarked
package dev.icebergudf.server.rules;

import org.jspecify.annotations.NullMarked;
