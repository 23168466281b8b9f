/**
 * What the connector tells about itself: the table of functions, SHOW CREATE FUNCTION, JMX, and the
 * procedure that drops the cache.
 */
@NullMarked
package dev.icebergudf.trino.system;

import org.jspecify.annotations.NullMarked;
