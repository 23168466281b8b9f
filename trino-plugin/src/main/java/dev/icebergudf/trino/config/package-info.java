/** A catalog's properties file. */
@NullMarked
package dev.icebergudf.trino.config;

import org.jspecify.annotations.NullMarked;
