package dev.icebergudf.cli.exporting;

import dev.icebergudf.cli.source.Problem;
import java.util.List;

/**
 * A library as an engine's own statements.
 *
 * @param statements in the order in which to run them, with no semicolons
 * @param written how many overloads they define
 * @param leftOut each overload that the engine cannot take, and why
 * @param notes what callers need to know of the others
 */
public record Script(
    List<String> statements, int written, List<Problem> leftOut, List<String> notes) {}
