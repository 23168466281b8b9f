/**
 * Rewrites Trino's intermediate representation (IR): puts a body in a call's place, and gives it
 * its arguments.
 */
@NullMarked
package dev.icebergudf.trino.inliner.ir;

import org.jspecify.annotations.NullMarked;
