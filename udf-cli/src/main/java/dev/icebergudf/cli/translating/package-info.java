/** Translates the bodies that a library lacks, compares each in both engines, and writes it. */
@NullMarked
package dev.icebergudf.cli.translating;

import org.jspecify.annotations.NullMarked;
