/**
 * What differs between releases of Trino's SPI and parser: one named method for each difference.
 */
@NullMarked
package dev.icebergudf.trino.shim;

import org.jspecify.annotations.NullMarked;
