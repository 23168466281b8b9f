package dev.icebergudf.cli.translate.totrino.query;

import static dev.icebergudf.cli.translate.sql.Expressions.name;

import com.google.common.base.Ascii;

/** The parts of a query that have a rule. */
enum Clause {
  SELECT,
  DISTINCT,
  WHERE,
  GROUP_BY,
  HAVING,
  ORDER_BY,
  LIMIT,
  OFFSET,
  WITH,
  VALUES,
  JOIN,
  SEMI_JOIN,
  ANTI_JOIN,
  LATERAL,
  UNION,
  INTERSECT,
  EXCEPT,
  EXPLODE,
  POSEXPLODE,
  INLINE,
  STACK,
  RANGE;

  @Override
  public String toString() {
    return compareTo(EXPLODE) < 0 ? name().replace('_', ' ') : Ascii.toLowerCase(name());
  }
}
