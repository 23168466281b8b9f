package dev.icebergudf.spark.expression;

import java.util.SortedMap;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.Expression;

/**
 * A scalar's analyzed body, of its declared type.
 *
 * @param parameters the attributes that stand for parameters in the expression, by position
 */
public record AnalyzedScalar(Expression expression, SortedMap<Integer, Attribute> parameters) {}
