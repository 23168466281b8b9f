/** Reads functions from an Iceberg REST catalog. */
@NullMarked
package dev.icebergudf.rest;

import org.jspecify.annotations.NullMarked;
