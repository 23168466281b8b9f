/** What whole statements need: the refresh of a materialized view, SHOW, and the query's record. */
@NullMarked
package dev.icebergudf.trino.inliner.statement;

import org.jspecify.annotations.NullMarked;
