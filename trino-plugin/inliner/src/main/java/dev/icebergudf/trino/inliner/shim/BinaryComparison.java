package dev.icebergudf.trino.inliner.shim;

import io.trino.spi.function.OperatorType;
import io.trino.sql.ir.Expression;

/**
 * A comparison, in the form that every release of the IR can take.
 *
 * @param operator EQUAL, IDENTICAL, LESS_THAN or LESS_THAN_OR_EQUAL
 */
public record BinaryComparison(OperatorType operator, Expression left, Expression right) {}
