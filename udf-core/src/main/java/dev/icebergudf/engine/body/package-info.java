/**
 * Which texts are bodies. The plugins and the command line apply these rules, each with its own way
 * to reach an engine's parser.
 */
@NullMarked
package dev.icebergudf.engine.body;

import org.jspecify.annotations.NullMarked;
