package dev.icebergudf.it.rules;

import static java.util.stream.Collectors.joining;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.function.Function;
import java.util.function.IntBinaryOperator;
import java.util.stream.IntStream;

/**
 * Generates integer expressions and the functions that they call. Each comes with its meaning in
 * Java, where a call computes its arguments first and its body sees nothing else.
 */
final class Programs {
  /** Columns, parameters and lambda variables all take these names, so they collide. */
  static final List<String> NAMES = List.of("a", "b", "x");

  /** Every function's last parameter. It gets a random number, which cancels out if read once. */
  private static final String NOISE = "noise";

  private static final String RANDOM = "CAST(floor(rand() * 1000) AS int)";

  record Term(String sql, Function<Map<String, Integer>, Integer> meaning) {
    Integer in(Map<String, Integer> scope) {
      return meaning.apply(scope);
    }
  }

  record Scalar(String name, boolean strict, Term body) {}

  private final Random random;
  private final List<Scalar> callable;
  private final String prefix;
  private final boolean inBody;

  /** The prefix goes before the name of each function that is called. */
  Programs(Random random, List<Scalar> callable, String prefix, boolean inBody) {
    this.random = random;
    this.callable = List.copyOf(callable);
    this.prefix = prefix;
    this.inBody = inBody;
  }

  /** Its value stays small, so that no sum overflows. */
  Term bounded(int depth) {
    return arithmetic(term(depth), "%", constant(101), (a, b) -> a % b);
  }

  Term call(int depth) {
    return call(pick(callable), NAMES.stream().map(unused -> term(depth)).toList());
  }

  private Term call(Scalar function, List<Term> arguments) {
    String noise = inBody && random.nextBoolean() ? NOISE : RANDOM;
    return new Term(
        "%s%s(%s, %s)"
            .formatted(
                prefix,
                function.name(),
                arguments.stream().map(Term::sql).collect(joining(", ")),
                noise),
        scope -> {
          Map<String, Integer> parameters = new HashMap<>();
          IntStream.range(0, NAMES.size())
              .forEach(i -> parameters.put(NAMES.get(i), arguments.get(i).in(scope)));
          return function.strict() && parameters.containsValue(null)
              ? null
              : function.body().in(parameters);
        });
  }

  Term constant() {
    return random.nextInt(8) == 0
        ? new Term("CAST(NULL AS int)", scope -> null)
        : constant(random.nextInt(9) - 3);
  }

  private Term term(int depth) {
    if (depth == 0) {
      return random.nextInt(4) == 0 ? constant() : variable(pick(NAMES));
    }
    int next = depth - 1;
    return switch (random.nextInt(callable.isEmpty() ? 7 : 10)) {
      case 0 -> arithmetic(term(next), "+", term(next), Integer::sum);
      case 1 -> arithmetic(term(next), "-", term(next), (a, b) -> a - b);
      case 2 -> coalesce(term(next), term(next));
      case 3 -> ifLess(term(0), term(next), term(next), term(0));
      case 4 -> lambda(pick(NAMES), term(next), term(next));
      case 5 -> guarded(next);
      case 6 -> inBody ? withNoise(term(next)) : term(0);
      default -> call(next);
    };
  }

  /** A remainder that fails for a zero divisor, in a branch that a zero divisor does not take. */
  private Term guarded(int depth) {
    String divisor = pick(NAMES);
    Term failing = arithmetic(constant(17), "%", variable(divisor), (a, b) -> a % b);
    Term user = callable.isEmpty() ? term(depth) : call(0);
    Term branch =
        callable.isEmpty()
            ? coalesce(failing, user)
            : call(pick(callable), List.of(failing, term(0), failing));
    return new Term(
        "CASE WHEN %s <> 0 THEN %s ELSE %s END".formatted(divisor, branch.sql(), user.sql()),
        scope ->
            Objects.requireNonNullElse(scope.get(divisor), 0) != 0
                ? branch.in(scope)
                : user.in(scope));
  }

  private Term withNoise(Term term) {
    String zero =
        pick(List.of("(noise - noise)", "element_at(transform(ARRAY{noise}, x -> x - noise), 1)"));
    return new Term("(" + term.sql() + " + " + zero + ")", term.meaning());
  }

  private static Term constant(int value) {
    return new Term("(" + value + ")", scope -> value);
  }

  private static Term variable(String name) {
    return new Term(name, scope -> scope.get(name));
  }

  private static Term arithmetic(Term left, String sign, Term right, IntBinaryOperator operator) {
    return new Term(
        "(%s %s %s)".formatted(left.sql(), sign, right.sql()),
        scope -> {
          Integer a = left.in(scope);
          Integer b = right.in(scope);
          return a == null || b == null ? null : operator.applyAsInt(a, b);
        });
  }

  private static Term coalesce(Term first, Term second) {
    return new Term(
        "coalesce(%s, %s)".formatted(first.sql(), second.sql()),
        scope -> first.in(scope) != null ? first.in(scope) : second.in(scope));
  }

  private static Term ifLess(Term left, Term right, Term then, Term otherwise) {
    return new Term(
        "CASE WHEN %s < %s THEN %s ELSE %s END"
            .formatted(left.sql(), right.sql(), then.sql(), otherwise.sql()),
        scope -> {
          Integer a = left.in(scope);
          Integer b = right.in(scope);
          return a != null && b != null && a < b ? then.in(scope) : otherwise.in(scope);
        });
  }

  private static Term lambda(String variable, Term element, Term body) {
    return new Term(
        "element_at(transform(ARRAY{%s}, %s -> %s), 1)"
            .formatted(element.sql(), variable, body.sql()),
        scope -> {
          Map<String, Integer> inner = new HashMap<>(scope);
          inner.put(variable, element.in(scope));
          return body.in(inner);
        });
  }

  private <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
