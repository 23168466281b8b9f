/** Functions in a folder or in S3: immutable metadata files, and a swap of the current ones. */
@NullMarked
package dev.icebergudf.cli.store;

import org.jspecify.annotations.NullMarked;
