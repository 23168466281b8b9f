package dev.icebergudf.cli.source.reader;

import dev.icebergudf.catalog.FunctionIdentifier;
import dev.icebergudf.cli.source.OverloadNotes;
import dev.icebergudf.sandbox.sql.Dialect;
import dev.icebergudf.sandbox.sql.SqlTypes;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The spec has no defaults, so each becomes an overload without that parameter. Its body calls the
 * overload with one parameter more, which needs no change to the author's SQL.
 */
record Defaults(FunctionIdentifier function, List<Declaration> parameters) {
  /** How many parameters come before the first default. */
  int required() {
    return (int) parameters.stream().takeWhile(each -> each.defaultValue().isEmpty()).count();
  }

  /** Reports what would keep the overloads from being written in some dialects. */
  void check(List<String> dialects) {
    for (Declaration parameter : parameters.subList(required(), parameters.size())) {
      if (parameter.defaultValue().isEmpty()) {
        parameter
            .item()
            .report(
                "'%s' follows a parameter with a default, so it needs one too"
                    .formatted(parameter.name()));
        continue;
      }
      for (String dialect : dialects) {
        if (Dialect.named(dialect).isEmpty()) {
          parameter
              .item()
              .report(
                  "a default can be published only for trino and spark; for "
                      + dialect
                      + ", write the overload out");
        } else if (parameter.defaultValue().get().in(dialect).isEmpty()) {
          parameter.item().report("'default' has no " + dialect + " text, and the body has");
        } else {
          omitted(parameter)
              .refusal(Dialect.named(dialect).orElseThrow())
              .ifPresent(parameter.item()::report);
        }
      }
    }
  }

  /** The parameters after the first {@code count}. */
  List<OverloadNotes.Omitted> omitted(int count) {
    return parameters.stream().skip(count).map(Defaults::omitted).toList();
  }

  private static OverloadNotes.Omitted omitted(Declaration parameter) {
    return new OverloadNotes.Omitted(
        parameter.name(), parameter.type(), parameter.defaultValue().orElseThrow());
  }

  /** By dialect, the body of the overload that takes the first {@code count} parameters. */
  Map<String, String> bodies(int count, boolean table, List<String> dialects) {
    Map<String, String> bodies = new LinkedHashMap<>();
    for (String name : dialects) {
      Dialect dialect = Dialect.named(name).orElseThrow();
      List<String> arguments = new ArrayList<>();
      parameters.subList(0, count).forEach(each -> arguments.add(dialect.quote(each.name())));
      arguments.add(omitted(parameters.get(count)).argument(name).orElseThrow());
      // With its namespace, the name cannot mean a built-in function.
      String call =
          "%s.%s(%s)"
              .formatted(
                  dialect.quote(function.namespace()),
                  dialect.quote(function.name()),
                  String.join(", ", arguments));
      bodies.put(name, table ? "SELECT * FROM " + dialect.relation(call) : call);
    }
    return bodies;
  }

  /** Whether an engine has the same types for two lists, as Spark has for a UUID and a string. */
  static boolean lookAlike(List<Declaration> one, List<Declaration> other) {
    return Stream.of(Dialect.values())
        .map(SqlTypes::new)
        .anyMatch(
            types ->
                spell(one, types).equals(spell(other, types))
                    && !spell(one, types).contains(Optional.<String>empty()));
  }

  private static List<Optional<String>> spell(List<Declaration> parameters, SqlTypes types) {
    return parameters.stream().map(each -> types.toEngine(each.type())).toList();
  }
}
