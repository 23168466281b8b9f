/**
 * Matches the arguments of a call to one of a function's signatures. It knows types and metadata
 * alone, so that the library's picker and the engines' can both stand on it. It is not API.
 */
@NullMarked
package dev.icebergudf.engine.match;

import org.jspecify.annotations.NullMarked;
