package dev.icebergudf.it.cli;

import java.util.Random;

/** Makes BEGIN blocks with no loop, over the integer parameters {@code x} and {@code y}. */
final class RandomBlocks {
  private final Random random;

  RandomBlocks(long seed) {
    this.random = new Random(seed);
  }

  /** A block that returns a double. */
  String next() {
    return "BEGIN DECLARE a int DEFAULT y; DECLARE b bigint; DECLARE c double DEFAULT 7; %s%s RETURN c / 2 + coalesce(b, a); END"
        .formatted(statement(2), statement(2));
  }

  private String statements(int depth) {
    return statement(depth) + (random.nextBoolean() ? statement(depth) : "");
  }

  private String statement(int depth) {
    String otherwise = depth > 0 && random.nextBoolean() ? "ELSE " + statements(depth - 1) : "";
    return switch (random.nextInt(depth == 0 ? 3 : 8)) {
      case 0, 1 -> "SET %s = %s; ".formatted(oneOf("x", "a", "b", "c"), value());
      case 2 -> "RETURN %s; ".formatted(oneOf(value(), "b", "c / 2"));
      case 3, 4 ->
          "IF %s THEN %s%sEND IF; ".formatted(condition(), statements(depth - 1), otherwise);
      case 5 ->
          "IF %s THEN %sELSEIF %s THEN %s%sEND IF; "
              .formatted(
                  condition(), statement(depth - 1), condition(), statement(depth - 1), otherwise);
      case 6 ->
          "CASE %s WHEN 0 THEN %sWHEN y THEN %s%sEND CASE; "
              .formatted(value(), statement(depth - 1), statement(depth - 1), otherwise);
      default -> "BEGIN %sEND; ".formatted(statements(depth - 1));
    };
  }

  private String condition() {
    return oneOf("x > 0", "y <> 0", "a < y", "b IS NULL", "c / 2 > 1", "6 / y = 3", "NOT x = y");
  }

  private String value() {
    return oneOf("x", "y", "3", "x - 1", "a * 2", "6 / y", "-a", "x % 2");
  }

  private String oneOf(String... choices) {
    return choices[random.nextInt(choices.length)];
  }
}
