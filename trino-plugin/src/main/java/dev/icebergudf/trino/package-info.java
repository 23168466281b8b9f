/** The connector as Trino's SPI sees it. These classes only put the other packages together. */
@NullMarked
package dev.icebergudf.trino;

import org.jspecify.annotations.NullMarked;
