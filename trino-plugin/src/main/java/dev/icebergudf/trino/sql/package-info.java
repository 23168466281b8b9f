/** SQL text: checks bodies with Trino's parser, and quotes users' text. */
@NullMarked
package dev.icebergudf.trino.sql;

import org.jspecify.annotations.NullMarked;
