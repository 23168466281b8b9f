package dev.icebergudf.it.rules;

import dev.icebergudf.testing.FunctionDraft;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * A generated function of one key {@code p}. A body may also use {@code q}, which is passed a
 * second key that follows from the first, and {@code n}, which is passed a constant. So five calls
 * on constants tell all that the function can give.
 *
 * @param result the declared type of the result
 */
record QueryFunction(String name, KeyType keyType, String result, Set<Trait> traits, String body) {
  static final String NAMESPACE = "queries";
  static final String TABLE = "table<r:int,s:long>";

  private static final Pattern SECOND_KEY = Pattern.compile("\\bq\\b");
  private static final Pattern COUNT = Pattern.compile("\\bn\\b");

  enum Trait {
    RETURN_NULL,
    SECURE,
    /** It is a table function that never gives two rows. */
    ONE_ROW,
    /** People write such bodies every day, so no engine may refuse one. */
    COMMON
  }

  boolean isTable() {
    return result.equals(TABLE);
  }

  boolean isCondition() {
    return result.equals("boolean");
  }

  boolean has(Trait trait) {
    return traits.contains(trait);
  }

  void define(Session sql) {
    FunctionDraft draft = sql.define(signature());
    if (has(Trait.RETURN_NULL)) {
      draft.strict();
    }
    if (has(Trait.SECURE)) {
      draft.secure();
    }
    draft.is(Map.of("trino", body, "spark", bodyInSpark()));
  }

  private String bodyInSpark() {
    return body.replace("OFFSET 1 LIMIT 1", "LIMIT 1 OFFSET 1").replace("UNNEST(", "explode(");
  }

  /** An expression, or a relation that still needs its alias. */
  String call(String key) {
    String call =
        "%s.%s.%s(%s%s%s)"
            .formatted(
                has(Trait.SECURE) ? Platform.SECURE_INLINING_CATALOG : "lake",
                NAMESPACE,
                name,
                keyType.encode(key),
                ifUsed(SECOND_KEY, ", nullif(3 - (" + key + "), 1)"),
                ifUsed(COUNT, ", 2"));
    return isTable() ? "TABLE(" + call + ")" : call;
  }

  /** Plain SQL that can stand where a call does, and has nothing of it but the argument. */
  String argumentAlone(String key) {
    String number = "CAST(" + key + " AS int)";
    if (isTable()) {
      return "LATERAL (SELECT " + number + " AS r, 0 AS s)";
    }
    return isCondition() ? "(" + number + " > 0)" : number;
  }

  private String signature() {
    return "%s.%s(p:%s%s%s) %s"
        .formatted(
            NAMESPACE,
            name,
            keyType.parameterType(),
            ifUsed(SECOND_KEY, ",q:int"),
            ifUsed(COUNT, ",n:long"),
            result);
  }

  private String ifUsed(Pattern parameter, String text) {
    return parameter.matcher(body).find() ? text : "";
  }

  @Override
  public String toString() {
    return "%s %s %s is %s"
        .formatted(signature(), keyType, traits.stream().sorted().toList(), body);
  }
}
