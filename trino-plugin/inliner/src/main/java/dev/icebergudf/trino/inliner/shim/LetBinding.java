package dev.icebergudf.trino.inliner.shim;

import io.trino.sql.ir.Expression;
import io.trino.sql.planner.Symbol;

/** A body in which a variable stands for a value. */
public record LetBinding(Symbol variable, Expression value, Expression body) {}
