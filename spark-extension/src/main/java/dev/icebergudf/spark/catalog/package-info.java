/** Where functions come from: a catalog's settings, its client, and which function a name means. */
@NullMarked
package dev.icebergudf.spark.catalog;

import org.jspecify.annotations.NullMarked;
