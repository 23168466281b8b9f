/**
 * All that the connector and the inliner know of each other. They are in different class loaders,
 * so each has its own copy of this package, and its signatures hold only types of the JDK and of
 * Trino's SPI.
 */
@NullMarked
package dev.icebergudf.trino.inliner.contract;

import org.jspecify.annotations.NullMarked;
