/** A library as a static site: what may be shown of each function, its pages, and their folder. */
@NullMarked
package dev.icebergudf.cli.site;

import org.jspecify.annotations.NullMarked;
