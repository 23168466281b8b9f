package dev.icebergudf.trino.inliner.scalar;

import io.trino.metadata.ResolvedFunction;
import io.trino.spi.TrinoWarning;
import java.util.List;

/**
 * A scalar that holds no query, as it is analyzed over its parameters alone.
 *
 * @param function the overload, whose ID is its {@link InlinedBody} or that of a routine
 * @param callees each function that the body runs, at any depth; none for a secure body, since its
 *     caller can read this list in the query's JSON
 * @param size the nodes that a call adds to a plan
 * @param work the most nodes that one row evaluates, in routines too
 * @param warnings what its analysis gave. Each call passes them on, since Trino drops those of some
 *     calls, such as one in ORDER BY.
 */
record SharedBody(
    ResolvedFunction function,
    List<ResolvedFunction> callees,
    long size,
    long work,
    List<TrinoWarning> warnings) {}
