/** Functions in a folder or in S3: immutable metadata files, and a swap of the current ones. */
@NullMarked
package dev.icebergudf.server.store;

import org.jspecify.annotations.NullMarked;
