/**
 * What the analysis of any body needs: whose body it is, what its parameters stand for, and what it
 * leaves for the planner.
 */
@NullMarked
package dev.icebergudf.trino.inliner.body;

import org.jspecify.annotations.NullMarked;
