package dev.icebergudf.cli.translate.totrino.query;

import static dev.icebergudf.cli.translate.sql.Expressions.literal;
import static dev.icebergudf.cli.translate.sql.Expressions.minus;

import dev.icebergudf.cli.translate.sql.Expressions;
import dev.icebergudf.cli.translate.sql.Sql;
import dev.icebergudf.cli.translate.sql.SqlType;
import java.util.List;

/**
 * A column of a relation in a FROM clause.
 *
 * @param relation the relation's name or alias, or empty for the result of a set operation
 * @param isOrdinality whether it counts from 1 where Spark's column counts from 0
 */
record Column(String relation, String name, SqlType type, boolean isOrdinality) {
  boolean hasSameName(Column other) {
    return relation.equalsIgnoreCase(other.relation) && name.equalsIgnoreCase(other.name);
  }

  Sql reference(boolean qualified) {
    Sql value =
        Expressions.name(
            qualified && !relation.isEmpty() ? List.of(relation, name) : List.of(name), type);
    return isOrdinality ? minus(value, literal(1)).typed(type) : value;
  }
}
