package dev.icebergudf.cli.exporting;

import dev.icebergudf.cli.library.Routine;
import dev.icebergudf.cli.syntax.Body;
import dev.icebergudf.cli.syntax.BuiltIns;
import dev.icebergudf.cli.syntax.Call;
import dev.icebergudf.cli.syntax.Splice;
import dev.icebergudf.sandbox.sql.Dialect;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * Spark's own functions have defaults, and no overloads. This finds the overloads that only pass
 * their parameters and a default to the next longer one, as those of a source's defaults do.
 */
final class SparkDefaults {
  /** The longer overload that one calls, and the text of the value that it adds. */
  private record Step(Routine longer, String value) {}

  private final LibraryView library;
  private final Map<Routine, Optional<Step>> steps = new HashMap<>();

  SparkDefaults(LibraryView library) {
    this.library = library;
  }

  /** The overload that has the body, which is this one unless it only adds a default. */
  Routine longest(Routine routine) {
    return step(routine).map(step -> longest(step.longer())).orElse(routine);
  }

  /** The default of an overload's parameter at an index. */
  Optional<String> value(Routine longest, int index) {
    return library.all().overloads(longest.function()).stream()
        .filter(each -> each.parameters().size() == index && longest(each).equals(longest))
        .flatMap(each -> step(each).stream())
        .map(Step::value)
        .findFirst();
  }

  private Optional<Step> step(Routine routine) {
    return steps.computeIfAbsent(routine, this::find);
  }

  private Optional<Step> find(Routine routine) {
    Body body;
    try {
      body = library.body(routine);
    } catch (NotExportableException e) {
      return Optional.empty();
    }
    if (body.calls().isEmpty() || !isAllOf(body, body.calls().get(0), routine)) {
      return Optional.empty();
    }
    Call call = body.calls().get(0);
    int count = routine.parameters().size();
    boolean passesItsOwn =
        call.arguments().size() == count + 1
            && call.arguments().stream().allMatch(argument -> argument.name().isEmpty())
            && body.references().size() == count
            && IntStream.range(0, count)
                .allMatch(
                    i ->
                        body.references().get(i).span().equals(call.arguments().get(i).value())
                            && body.references()
                                .get(i)
                                .parts()
                                .equals(List.of(routine.parameters().get(i).name())));
    // Spark takes no query in a default, and looks up its functions where the caller is.
    if (!passesItsOwn
        || (body.holdsQuery() && !routine.isTableFunction())
        || !body.tables().isEmpty()
        || !body.calls().stream()
            .skip(1)
            .allMatch(each -> BuiltIns.has(Dialect.SPARK, each.name()))) {
      return Optional.empty();
    }
    String value = new Splice(Dialect.SPARK, body).text(call.arguments().get(count).value());
    List<Routine> called = library.candidates(routine, call);
    return called.size() == 1 && extendsByOne(called.get(0), routine)
        ? Optional.of(new Step(called.get(0), value))
        : Optional.empty();
  }

  private static boolean isAllOf(Body body, Call call, Routine routine) {
    String start = routine.isTableFunction() ? "SELECT * FROM " : "";
    return body.span().of(body.sql()).equals(start + call.span().of(body.sql()));
  }

  private static boolean extendsByOne(Routine longer, Routine shorter) {
    int count = shorter.parameters().size();
    return longer.function().equals(shorter.function())
        && longer.overload().returnType().equals(shorter.overload().returnType())
        && (longer.returnsNullOnNullInput() || !shorter.returnsNullOnNullInput())
        && longer.overload().signature().subList(0, count).equals(shorter.overload().signature())
        && longer.heading().parameters().subList(0, count).equals(shorter.heading().parameters());
  }
}
