package dev.icebergudf.it.rules;

import java.util.List;

/**
 * The ways to make an argument from a key {@code $k}. Each gives a key again. Calls are written as
 * in {@link GeneratedStatement}.
 */
enum ArgumentKind {
  BARE("$k"),
  COMPUTED(
      "$k + 0",
      "3 - $k",
      "abs($k)",
      "coalesce($k, 2)",
      "nullif($k, 1)",
      "CASE WHEN $k > 1 THEN $k - 1 ELSE 3 END",
      "CAST($k AS smallint)"),
  CONSTANT("2", "1 + 0", "NULL", "CAST(NULL AS int)"),
  NESTED(
      "@newest{$k}",
      "@largest{$k}",
      "@newest{@largest{$k}}",
      "coalesce(@largest{$k}, $k)",
      "@largest{".repeat(Seeded.DEPTH) + "1" + "}".repeat(Seeded.DEPTH)),
  SUBQUERY(
      "(SELECT min(j.id) FROM lake.shop.items j)",
      "$k * (SELECT min(j.id) FROM lake.shop.items j)"),
  CORRELATED_SUBQUERY("(SELECT max(j.id) FROM lake.shop.items j WHERE j.id = $k)"),
  /** The engine cannot know its value, but the test does. */
  VOLATILE("$k + CAST(floor(rand()) AS int)");

  @SuppressWarnings("ImmutableEnumChecker") // List.of gives a list that cannot change.
  private final List<String> templates;

  ArgumentKind(String... templates) {
    this.templates = List.of(templates);
  }

  List<String> templates() {
    return templates;
  }
}
