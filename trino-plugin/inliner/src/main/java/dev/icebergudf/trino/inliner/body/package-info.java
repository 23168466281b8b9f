/** What the analysis of any body needs: whose body it is, and what its parameters stand for. */
@NullMarked
package dev.icebergudf.trino.inliner.body;

import org.jspecify.annotations.NullMarked;
