package dev.icebergudf.engine.match;

import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Map;

/** A value that is written out in a call. A cast or any other computation is not one. */
public sealed interface Literal {
  /** {@code NULL}. */
  record Null() implements Literal {}

  /** {@code TRUE} or {@code FALSE}. */
  record Bool(boolean value) implements Literal {}

  /** A whole number or a decimal, with its sign: {@code -7}, {@code 40.50}. */
  record ExactNumber(BigDecimal value) implements Literal {}

  /** A double: {@code 0.5e0}. */
  record ApproximateNumber(double value) implements Literal {}

  /** Text in quotes. */
  record Text(String value) implements Literal {}

  /** {@code DATE '...'}. */
  record Date(LocalDate value) implements Literal {}

  /** {@code TIMESTAMP '...'} with no zone in its text, whichever type the engine gives it. */
  record Timestamp(LocalDateTime value) implements Literal {}

  /** An array of literals. */
  record ListOf(List<Literal> elements) implements Literal {}

  /** A map of literals, in the order in which they are written. */
  record MapOf(List<Map.Entry<Literal, Literal>> entries) implements Literal {}

  /** A row of literals. The names of its fields are in the argument's type. */
  record StructOf(List<Literal> fields) implements Literal {}
}
