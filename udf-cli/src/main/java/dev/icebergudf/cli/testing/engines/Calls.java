package dev.icebergudf.cli.testing.engines;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.Streams;
import dev.icebergudf.cli.library.Routine;
import dev.icebergudf.cli.source.FunctionTest;
import dev.icebergudf.cli.source.SourceFile;
import dev.icebergudf.cli.source.SourceSql;
import dev.icebergudf.sandbox.Sandbox;
import dev.icebergudf.sandbox.sql.Dialect;
import dev.icebergudf.types.PrimitiveType;
import java.util.List;

/** Spells calls of a routine for the sandbox's engines. */
public final class Calls {
  private Calls() {}

  /** The arguments are cast to the parameters' types, so that this overload is the one called. */
  public static String call(Routine routine, Dialect dialect, List<String> arguments) {
    return Sandbox.function(dialect, routine.function().namespace(), routine.function().name())
        + Streams.zip(
                arguments.stream(), routine.overload().signature().stream(), dialect.types()::cast)
            .collect(joining(", ", "(", ")"));
  }

  /** A query that gives the result of one call. */
  public static String query(Routine routine, Dialect dialect, List<String> arguments) {
    String call = call(routine, dialect, arguments);
    return routine.isTableFunction() ? "SELECT * FROM TABLE(" + call + ")" : "SELECT " + call;
  }

  /** A test's arguments if there is one, since the body may need a certain constant. */
  public static List<String> typicalArguments(SourceFile source, Routine routine, Dialect dialect) {
    return source.testsOf(routine.overload()).stream()
        .filter(test -> !(test.expected() instanceof FunctionTest.Failure))
        .map(FunctionTest::arguments)
        .filter(all -> all.stream().allMatch(sql -> sql.in(dialect.toString()).isPresent()))
        .findFirst()
        .map(all -> SourceSql.allIn(dialect.toString(), all))
        .orElseGet(() -> placeholders(routine));
  }

  /** Arguments for a call that is only analyzed. An integer may stand in a LIMIT, so it is 1. */
  public static List<String> placeholders(Routine routine) {
    return routine.overload().signature().stream()
        .map(type -> type == PrimitiveType.INT || type == PrimitiveType.LONG ? "1" : "NULL")
        .toList();
  }
}
