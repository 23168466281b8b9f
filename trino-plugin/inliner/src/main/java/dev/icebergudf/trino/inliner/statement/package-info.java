/** What whole statements need: the refresh of a materialized view, and SHOW. */
@NullMarked
package dev.icebergudf.trino.inliner.statement;

import org.jspecify.annotations.NullMarked;
