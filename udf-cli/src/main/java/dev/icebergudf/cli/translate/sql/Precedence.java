package dev.icebergudf.cli.translate.sql;

/** How tightly an expression holds together, from the loosest. The order suits both dialects. */
public enum Precedence {
  OR,
  AND,
  NOT,
  /** Comparisons, and predicates such as IN, LIKE and IS NULL. They do not chain. */
  COMPARISON,
  /** Spark ranks {@code ||} with addition and Trino below it, so a sum in it gets brackets. */
  CONCATENATION,
  ADDITION,
  MULTIPLICATION,
  /** A sign, and Trino's AT TIME ZONE. */
  UNARY,
  PRIMARY;

  /** What the right operand of an operator at this level must have, to go without brackets. */
  Precedence ofOperand() {
    return switch (this) {
      case OR -> AND;
      case AND -> NOT;
      case NOT -> COMPARISON;
      case COMPARISON -> CONCATENATION;
      case CONCATENATION, ADDITION -> MULTIPLICATION;
      case MULTIPLICATION -> UNARY;
      case UNARY, PRIMARY -> PRIMARY;
    };
  }
}
