package dev.icebergudf.it.rules;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;

/**
 * Generates functions of two integers that read {@code lake.shop.facts}: scalars with subqueries,
 * and table functions of one column {@code r}. Each may call those made before it.
 */
final class QueryPrograms {
  static final String NAMESPACE = "queries";

  /** The second has the name of a column of the facts, so a body must qualify it. */
  static final String PARAMETERS = "a:int, k:int";

  private static final Text FACTS = unused -> "lake.shop.facts";

  /** The SQL for two parameters, and whether the calls that it meets are to be written out. */
  record Arguments(String first, String second, boolean writtenOut) {}

  interface Text {
    String with(Arguments arguments);
  }

  record Function(String name, boolean table, boolean strict, Text body) {
    String definition() {
      return body.with(new Arguments("a", name + ".k", false));
    }

    /** An expression, or a relation that still needs its alias. */
    String call(String catalog, Arguments arguments) {
      if (!arguments.writtenOut()) {
        String call =
            "%s%s.%s(%s, %s)"
                .formatted(catalog, NAMESPACE, name, arguments.first(), arguments.second());
        return table ? "TABLE(" + call + ")" : call;
      }
      String sql = "(" + body.with(arguments) + ")";
      if (!strict) {
        return sql;
      }
      String known =
          "%s IS NOT NULL AND %s IS NOT NULL".formatted(arguments.first(), arguments.second());
      return table
          ? "(SELECT r FROM %s s WHERE %s)".formatted(sql, known)
          : "(CASE WHEN %s THEN %s END)".formatted(known, sql);
    }
  }

  private final Random random;
  private final List<Function> made = new ArrayList<>();

  QueryPrograms(Random random) {
    this.random = random;
  }

  Function next(boolean table) {
    Function function =
        new Function("f" + made.size(), table, random.nextInt(4) == 0, table ? rows() : scalar(1));
    made.add(function);
    return function;
  }

  /** One of the two arguments, as it is or computed. */
  Text operand() {
    Text argument = random.nextBoolean() ? Arguments::first : Arguments::second;
    return format(pick("%s", "%s", "%s", "(%s + 1)", "coalesce(%s, 2)", "abs(%s)"), argument);
  }

  private Text scalar(int depth) {
    return switch (random.nextInt(depth == 0 ? 5 : 9)) {
      case 0, 1 -> format("(SELECT " + aggregate() + " FROM %s WHERE %s)", FACTS, filter());
      case 2 ->
          format(
              "CASE WHEN "
                  + pick("", "NOT ")
                  + "EXISTS (SELECT 1 FROM %s WHERE %s) THEN 1 ELSE 0 END",
              FACTS,
              filter());
      case 3 ->
          format(
              "CASE WHEN %s IN (SELECT v FROM %s WHERE k "
                  + pick("= 1", "= 2", "> 5")
                  + ") THEN 1 ELSE 0 END",
              operand(),
              FACTS);
      case 4 ->
          format(
              "(WITH w AS (SELECT v FROM %s WHERE %s) SELECT " + aggregate() + " FROM w)",
              FACTS,
              filter());
      case 5 -> format("(%s + %s)", scalar(0), scalar(0));
      case 6 -> format("coalesce(%s, %s)", scalar(0), operand());
      case 7 -> callOr(false, "(%s + 1)", scalar(0));
      default -> callOr(true, "(SELECT count(r) FROM %s c)", scalar(0));
    };
  }

  private Text rows() {
    Text matches = format("FROM %s WHERE %s", FACTS, filter());
    return switch (random.nextInt(8)) {
      case 0, 1 -> format("SELECT v AS r %s", matches);
      case 2 -> format("SELECT DISTINCT v AS r %s", matches);
      case 3 -> format("SELECT " + aggregate() + " AS r %s", matches);
      case 4 -> format("SELECT " + aggregate() + " AS r %s GROUP BY k", matches);
      case 5 -> format("SELECT v + %s AS r %s", operand(), matches);
      case 6 -> format("SELECT v AS r %s UNION ALL SELECT %s", matches, operand());
      default ->
          callOr(true, "SELECT r FROM %s c WHERE r <> 3", format("SELECT k AS r %s", matches));
    };
  }

  private Text filter() {
    return switch (random.nextInt(4)) {
      case 0 -> format("%s AND %s", comparison(), comparison());
      case 1 -> format("(%s OR %s)", comparison(), comparison());
      default -> comparison();
    };
  }

  private Text comparison() {
    return format(
        pick(
            "k = %s",
            "k = %s", "v = %s", "k IS NOT DISTINCT FROM %s", "k > %s", "v <> %s", "%s > 1"),
        operand());
  }

  private String aggregate() {
    return pick("count(*)", "count(v)", "sum(v)", "max(v)", "coalesce(min(v), -1)");
  }

  /** Puts a call of an earlier function into a format string, if there is one of that kind. */
  private Text callOr(boolean table, String format, Text otherwise) {
    List<Function> callable = made.stream().filter(each -> each.table() == table).toList();
    if (callable.isEmpty()) {
      return otherwise;
    }
    Function callee = callable.get(random.nextInt(callable.size()));
    Text first = operand();
    Text second = operand();
    return format(
        format,
        outer ->
            callee.call(
                "", new Arguments(first.with(outer), second.with(outer), outer.writtenOut())));
  }

  private static Text format(String format, Text... parts) {
    return arguments ->
        format.formatted(Stream.of(parts).map(part -> part.with(arguments)).toArray());
  }

  private String pick(String... choices) {
    return choices[random.nextInt(choices.length)];
  }
}
