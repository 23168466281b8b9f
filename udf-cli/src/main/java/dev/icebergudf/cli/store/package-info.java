/** Functions on disk: immutable metadata files, and an atomic swap of the current one. */
@NullMarked
package dev.icebergudf.cli.store;

import org.jspecify.annotations.NullMarked;
