/** A read-only catalog of functions: its names, its interface and its failures. */
@NullMarked
package dev.icebergudf.catalog;

import org.jspecify.annotations.NullMarked;
