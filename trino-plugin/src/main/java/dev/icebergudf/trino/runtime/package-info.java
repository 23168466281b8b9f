/** What a plan calls while it runs, on workers too. */
@NullMarked
package dev.icebergudf.trino.runtime;

import org.jspecify.annotations.NullMarked;
