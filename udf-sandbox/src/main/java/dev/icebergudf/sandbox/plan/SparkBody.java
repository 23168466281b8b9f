package dev.icebergudf.sandbox.plan;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.util.Map;

/**
 * A body for the sandbox's Spark to analyze, in its session's current schema. Its {@link
 * #statement} gives one {@link SparkNode}, of one of these kinds:
 *
 * <ul>
 *   <li>{@code Expression} or {@code Query}, whose child is the analyzed body;
 *   <li>{@code UntypedCalls}, whose children are calls that {@code callTypes} lacks, with their
 *       arguments analyzed. Ask again with their types.
 * </ul>
 *
 * <p>Types are spelled in Spark's SQL.
 *
 * @param function the name by which the body may qualify a parameter
 * @param callTypes the result of each call of a function that is not built in, by the call's
 *     offset. That of a table function is an array of its rows.
 */
public record SparkBody(
    String sql,
    boolean isTableFunction,
    String function,
    Map<String, String> parameterTypes,
    boolean parametersAreNullable,
    boolean ansi,
    Map<Integer, String> callTypes) {
  /** Starts a statement that only the sandbox's Spark knows. The body follows, in JSON. */
  public static final String KEYWORDS = "DESCRIBE FUNCTION BODY ";

  private static final ObjectMapper JSON = new ObjectMapper();

  public static SparkBody ofStatement(String statement) throws JsonProcessingException {
    return JSON.readValue(statement.substring(KEYWORDS.length()), SparkBody.class);
  }

  public String statement() {
    return KEYWORDS + JSON.valueToTree(this);
  }
}
