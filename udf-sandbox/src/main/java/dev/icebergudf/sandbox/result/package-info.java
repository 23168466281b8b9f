/** What a statement gives, in one form for both engines, and how such values compare. */
@NullMarked
package dev.icebergudf.sandbox.result;

import org.jspecify.annotations.NullMarked;
