package dev.icebergudf.cli.translate.tospark;

import static dev.icebergudf.cli.translate.sql.Expressions.NULL;
import static java.util.stream.Collectors.joining;

import com.google.common.collect.Lists;
import dev.icebergudf.cli.library.Routine;
import dev.icebergudf.cli.syntax.Body;
import dev.icebergudf.cli.syntax.Identifier;
import dev.icebergudf.cli.syntax.Name;
import dev.icebergudf.cli.syntax.SyntaxNode;
import dev.icebergudf.cli.translate.SourceEngine;
import dev.icebergudf.cli.translate.UntranslatableException;
import dev.icebergudf.cli.translate.sql.SqlType;
import dev.icebergudf.cli.translate.tospark.value.Types;
import dev.icebergudf.cli.translate.tospark.value.Value;
import dev.icebergudf.sandbox.result.Result;
import dev.icebergudf.sandbox.sql.Dialect;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Asks Trino for types, with {@code DESCRIBE OUTPUT}. That analyzes a query and runs nothing. */
final class Analyzer {
  private final SourceEngine engine;
  private final TypeReader types;
  private final Map<String, List<Column>> described = new HashMap<>();
  private final Map<String, SqlType> unconfirmed = new LinkedHashMap<>();

  Analyzer(SourceEngine engine, TypeReader types) {
    this.engine = engine;
    this.types = types;
  }

  TypeReader types() {
    return types;
  }

  /** The types of a body's columns, or that of its one value. */
  List<SqlType> resultOf(Routine routine, Body body, String text, SyntaxNode place) {
    try {
      return resultOf(routine, text, place);
    } catch (UntranslatableException refusal) {
      // Trino takes no outer column in some places, such as the condition of an outer join.
      try {
        return resultOf(routine, withNullsForParameters(routine, body, text), place);
      } catch (UntranslatableException again) {
        throw refusal;
      }
    }
  }

  /** A column that has a parameter's name goes too. If that changes a type, the body is refused. */
  private static String withNullsForParameters(Routine routine, Body body, String text) {
    StringBuilder replaced = new StringBuilder(text);
    for (Name name : Lists.reverse(body.references())) {
      Identifier word = name.identifiers().get(routine.isQualifiedParameter(name) ? 1 : 0);
      routine.parameters().stream()
          .filter(each -> word.is(each.name()) && !body.rowCounts().contains(name))
          .findFirst()
          .map(each -> Dialect.TRINO.types().cast("NULL", each.type()))
          .ifPresent(value -> replaced.replace(name.span().start(), word.span().end(), value));
    }
    return replaced.toString();
  }

  private List<SqlType> resultOf(Routine routine, String body, SyntaxNode place) {
    String parameters =
        routine.parameters().stream()
            .map(
                each ->
                    ", %s AS %s"
                        .formatted(
                            Dialect.TRINO.types().cast("NULL", each.type()),
                            Dialect.TRINO.quote(each.name())))
            .collect(joining());
    String from =
        "(SELECT 1%s) AS %s".formatted(parameters, Dialect.TRINO.quote(routine.function().name()));
    String query =
        routine.isTableFunction()
            ? "SELECT \"$body\".* FROM %s, LATERAL (%s) AS \"$body\"".formatted(from, body)
            : "SELECT (%s) FROM %s".formatted(body, from);
    return columnsOf(query, place).stream().map(column -> column.value().type()).toList();
  }

  /**
   * The columns of a query. A query that Trino does not take is refused, at a place in the body.
   */
  List<Column> columnsOf(String query, SyntaxNode place) {
    return described.computeIfAbsent(
        query,
        unused -> {
          Result result = engine.run("DESCRIBE OUTPUT (" + query + ")");
          if (result instanceof Result.Failure failure) {
            // The position is one in the probe, which the author has not seen.
            String message = failure.message().replaceFirst("^.*?line \\d+:\\d+: ", "");
            throw Context.refusal(place, "Trino does not take it: " + message);
          }
          return ((Result.Rows) result).rows().stream().map(this::column).toList();
        });
  }

  /** Keeps a derived type, to be confirmed with all others in one probe. */
  void expect(String expression, SqlType type) {
    unconfirmed.put(expression, type);
  }

  /** Refuses a body for which the rules have derived another type than Trino has. */
  void confirm(SyntaxNode body, List<SqlType> derivedResult, List<SqlType> describedResult) {
    List<SqlType> derived = new ArrayList<>(derivedResult);
    List<SqlType> actual = new ArrayList<>(describedResult);
    if (!unconfirmed.isEmpty()) {
      derived.addAll(unconfirmed.values());
      columnsOf("SELECT " + String.join(", ", unconfirmed.keySet()), body)
          .forEach(column -> actual.add(column.value().type()));
    }
    if (derived.size() != actual.size()) {
      throw Context.refusal(body, "Spark takes no query of several columns for one value");
    }
    for (int i = 0; i < derived.size(); i++) {
      if (!Types.isAlike(derived.get(i), actual.get(i))) {
        throw Context.refusal(
            body,
            "Trino has the type %s where the rules have %s"
                .formatted(
                    actual.get(i).spell(Dialect.TRINO), derived.get(i).spell(Dialect.TRINO)));
      }
    }
  }

  /** A row of the description has the column's name first, and its type fifth. */
  private Column column(List<@Nullable Object> description) {
    SqlType type = types.parse(String.valueOf(description.get(4)));
    return new Column("", String.valueOf(description.get(0)), Value.of(NULL, type));
  }
}
