/** Function metadata as the Iceberg UDF spec defines it: values, JSON and a builder. */
@NullMarked
package dev.icebergudf.metadata;

import org.jspecify.annotations.NullMarked;
