/**
 * A Java agent that writes calls of catalog functions out in full, inside Trino's analyzer and
 * planner. This package holds only its entry point.
 *
 * <p>The agent links against trino-main, and is loaded beside it rather than by the plugin's class
 * loader. None of its classes is an API.
 */
@NullMarked
package dev.icebergudf.trino.inliner;

import org.jspecify.annotations.NullMarked;
