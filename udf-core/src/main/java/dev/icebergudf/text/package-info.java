/** Rules for users' text that every module shares. This package is not API. */
@NullMarked
package dev.icebergudf.text;

import org.jspecify.annotations.NullMarked;
