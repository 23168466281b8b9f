package dev.icebergudf.sandbox.plan;

import java.io.Serializable;
import java.util.List;

/**
 * One of Spark's types.
 *
 * @param name {@code array}, {@code map} or {@code struct}, or else the whole of Spark's spelling,
 *     such as {@code decimal(9,2)}
 * @param parts the types of its elements, keys and values, or fields
 * @param containsNull whether an element of an array can be null
 */
public record SparkType(
    String name, List<SparkType> parts, List<String> fieldNames, boolean containsNull)
    implements Serializable {
  /** The type of a node that has no value. */
  public static final SparkType VOID = new SparkType("void", List.of(), List.of(), false);
}
