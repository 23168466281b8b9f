/** What publishing a library would change, and which calls would then have other answers. */
@NullMarked
package dev.icebergudf.cli.testing.changes;

import org.jspecify.annotations.NullMarked;
