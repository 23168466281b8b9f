package dev.icebergudf.cli.translate.sql;

import static dev.icebergudf.cli.translate.sql.Expressions.call;
import static dev.icebergudf.cli.translate.sql.Expressions.enclose;
import static dev.icebergudf.cli.translate.sql.Expressions.field;
import static dev.icebergudf.cli.translate.sql.Expressions.lambda;
import static dev.icebergudf.cli.translate.sql.Expressions.layouts;
import static dev.icebergudf.cli.translate.sql.Expressions.literal;
import static dev.icebergudf.cli.translate.sql.Expressions.name;
import static dev.icebergudf.cli.translate.sql.Expressions.subscript;
import static dev.icebergudf.cli.translate.sql.SqlType.Simple.UNKNOWN;
import static java.util.stream.Collectors.toSet;

import com.google.common.base.Ascii;
import dev.icebergudf.sandbox.sql.Dialect;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * Names the lambda variables that a translation adds, and binds operands to them.
 *
 * <p>A guard copies its operands, so guards within guards would grow exponentially. A large operand
 * is therefore computed once, as in {@code transform(ARRAY[operand], v -> guard)[1]}. Operands stay
 * outside the lambda, so bindings within bindings do not nest lambdas, which Trino analyzes slowly.
 */
public final class Variables {
  /** The characters that the copies of one operand may add. */
  private static final int MAX_COPIED_WIDTH = 160;

  private static final Pattern WORD = Pattern.compile("\\w+");

  private final Dialect dialect;
  private final Set<String> taken;

  /** No variable gets the name of a word in the original, so none hides a name of the author's. */
  public Variables(Dialect dialect, String original) {
    this.dialect = dialect;
    this.taken =
        WORD.matcher(original)
            .results()
            .map(word -> Ascii.toLowerCase(word.group()))
            .collect(toSet());
  }

  /**
   * A variable that may be null, named as wished or with a number after that. One wish always gives
   * one name, so the lambda must not hold an operand that reads another variable of that wish.
   */
  public Sql variable(String wish, SqlType type) {
    String free = wish;
    for (int i = 2; taken.contains(free); i++) {
      free = wish + "_" + i;
    }
    return name(free, type);
  }

  /** Applies a rule to its operands, which are bound first if it {@link #copiesTooMuch}. */
  public Sql share(List<Sql> operands, Function<List<Sql>, Sql> rule) {
    Sql plain = rule.apply(operands);
    return copiesTooMuch(plain, operands) ? bind(operands, rule) : plain;
  }

  /** Whether an expression repeats an operand that is large or volatile. */
  public static boolean copiesTooMuch(Sql result, List<Sql> operands) {
    Map<Layout, Integer> counts = result.layout().count(Set.copyOf(layouts(operands)));
    return operands.stream()
        .filter(operand -> !isAtom(operand))
        .anyMatch(
            operand -> {
              int copies = counts.getOrDefault(operand.layout(), 0) - 1;
              return copies > 0
                  && (operand.has(Sql.Trait.VOLATILE)
                      || operand.layout().width() > MAX_COPIED_WIDTH / copies);
            });
  }

  /**
   * Applies a rule to variables that hold its operands. Each operand is then evaluated, whether or
   * not the rule reaches it. Names, literals and lambdas are passed as they are.
   */
  public Sql bind(List<Sql> operands, Function<List<Sql>, Sql> rule) {
    List<Sql> bound = operands.stream().filter(each -> !isAtom(each)).distinct().toList();
    if (bound.isEmpty()) {
      return rule.apply(operands);
    }
    List<Sql> variables;
    Function<Sql, Sql> mapping;
    if (bound.size() == 1) {
      variables = List.of(variable("v", UNKNOWN));
      mapping = body -> call("transform", singleton(bound.get(0)), lambda(variables, body));
    } else if (bound.size() == 2) {
      variables = List.of(variable("v1", UNKNOWN), variable("v2", UNKNOWN));
      mapping =
          body ->
              call(
                  "zip_with",
                  singleton(bound.get(0)),
                  singleton(bound.get(1)),
                  lambda(variables, body));
    } else {
      Sql row = variable("v", UNKNOWN);
      variables = IntStream.rangeClosed(1, bound.size()).mapToObj(i -> part(row, i)).toList();
      mapping = body -> call("transform", singleton(row(bound)), lambda(row, body));
    }
    Sql body =
        rule.apply(
            operands.stream()
                .map(
                    each ->
                        isAtom(each)
                            ? each
                            : variables
                                .get(bound.indexOf(each))
                                .typed(each.type())
                                .withNullable(each.nullable()))
                .toList());
    return subscript(mapping.apply(body), literal(dialect == Dialect.TRINO ? 1 : 0))
        .typed(body.type())
        .withNullable(body.nullable());
  }

  private static boolean isAtom(Sql operand) {
    return !(operand.form() instanceof Sql.Operation) || operand.operandsOf("->").isPresent();
  }

  private Sql singleton(Sql value) {
    return dialect == Dialect.TRINO
        ? enclose("ARRAY", "ARRAY[", List.of(value), "]")
        : call("array", value);
  }

  private Sql row(List<Sql> values) {
    if (dialect == Dialect.TRINO) {
      return call("ROW", values);
    }
    List<Sql> pairs = new ArrayList<>();
    values.forEach(value -> pairs.addAll(List.of(literal("v" + (pairs.size() / 2 + 1)), value)));
    return call("named_struct", pairs);
  }

  private Sql part(Sql row, int position) {
    return dialect == Dialect.TRINO
        ? subscript(row, literal(position))
        : field(row, "v" + position);
  }
}
