/**
 * Writes calls of catalog functions out in full, inside Trino's analyzer and planner.
 *
 * <p>These classes link against trino-main, and are loaded beside it rather than by the plugin's
 * class loader. They share only JDK and SPI types with the connector. None of them is an API.
 */
@NullMarked
package dev.icebergudf.trino.inliner;

import org.jspecify.annotations.NullMarked;
