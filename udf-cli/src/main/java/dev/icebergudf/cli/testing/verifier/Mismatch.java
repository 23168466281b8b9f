package dev.icebergudf.cli.testing.verifier;

import dev.icebergudf.cli.library.Routine;
import dev.icebergudf.cli.testing.engines.CallResult;
import dev.icebergudf.cli.testing.generator.Input;
import dev.icebergudf.cli.testing.generator.SqlLiterals;
import dev.icebergudf.sandbox.sql.Dialect;
import java.util.List;

/** An input on which the results of a pair's two sides differ. */
record Mismatch(Input input, CallResult left, CallResult right) {
  /** Whether one side fails, rather than giving another answer. */
  boolean isFailure() {
    return left instanceof CallResult.Failure || right instanceof CallResult.Failure;
  }

  /** Such as {@code sales.with_tax(10.00)}. */
  String call(Routine routine) {
    List<String> arguments =
        new SqlLiterals(Dialect.TRINO).arguments(input, routine.overload().signature());
    return routine.function() + "(" + String.join(", ", arguments) + ")";
  }

  /** The lines that give both results, each after the name of its side. */
  List<String> results(String leftName, String rightName) {
    return (leftName + " " + describe(left) + "\n" + rightName + " " + describe(right))
        .lines()
        .toList();
  }

  private static String describe(CallResult result) {
    return result instanceof CallResult.Failure failure
        ? failure.message().lines().findFirst().map(line -> "failed: " + line).orElse("failed")
        : "gave " + result;
  }
}
