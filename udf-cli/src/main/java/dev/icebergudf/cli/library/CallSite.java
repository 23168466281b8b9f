package dev.icebergudf.cli.library;

import dev.icebergudf.cli.syntax.Body;
import dev.icebergudf.cli.syntax.Call;
import dev.icebergudf.sandbox.sql.Dialect;

/** A call of a library's function, in the body that a routine has for a dialect. */
public record CallSite(Routine caller, Dialect dialect, Body body, Call call, Callee callee) {}
