/**
 * Checks a change to a store before it is written: whom it can break, and whether its SQL parses.
 */
@NullMarked
package dev.icebergudf.cli.review;

import org.jspecify.annotations.NullMarked;
