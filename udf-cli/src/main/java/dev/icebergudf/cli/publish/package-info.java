/** Changes to a store: publish, roll back and drop. */
@NullMarked
package dev.icebergudf.cli.publish;

import org.jspecify.annotations.NullMarked;
