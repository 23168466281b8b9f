/** The demo: the example functions, called from both engines over one Iceberg table. */
@NullMarked
package dev.icebergudf.cli.demo;

import org.jspecify.annotations.NullMarked;
