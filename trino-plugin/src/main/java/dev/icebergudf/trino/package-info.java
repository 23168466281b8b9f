/** The Trino connector, which offers a REST catalog's functions through the public SPI. */
@NullMarked
package dev.icebergudf.trino;

import org.jspecify.annotations.NullMarked;
