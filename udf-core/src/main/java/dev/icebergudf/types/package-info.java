/** Iceberg's types as functions use them: without field IDs, and always nullable. */
@NullMarked
package dev.icebergudf.types;

import org.jspecify.annotations.NullMarked;
