/** Builds the plugin's zip against a Trino's own jars, and checks a zip on an installed Trino. */
@NullMarked
package dev.icebergudf.trinozip;

import org.jspecify.annotations.NullMarked;
