package dev.icebergudf.it.rules;

import static java.util.stream.Collectors.joining;

import dev.icebergudf.it.rules.BodyKind.Shape;
import dev.icebergudf.it.rules.QueryFunction.Trait;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;

/** Generates functions by filling in the templates of each {@link BodyKind} in turn. */
final class QueryFunctions {
  /** It gives a key, so calls of it can nest. */
  static final QueryFunction NEWEST =
      new QueryFunction(
          "newest",
          KeyType.INT_AS_DOUBLE,
          "int",
          Set.of(Trait.COMMON),
          "SELECT v FROM lake.shop.events WHERE k = p ORDER BY seq DESC LIMIT 1");

  /** It gives a key too. */
  static final QueryFunction LARGEST =
      new QueryFunction(
          "largest",
          KeyType.INT,
          "int",
          Set.of(Trait.COMMON, Trait.RETURN_NULL),
          "SELECT max(k) FROM lake.shop.events WHERE v = p");

  static final QueryFunction MATCHING =
      new QueryFunction(
          "matching",
          KeyType.INT_AS_DOUBLE,
          QueryFunction.TABLE,
          Set.of(Trait.COMMON),
          "SELECT v AS r, seq AS s FROM lake.shop.events WHERE k = p");

  /** The functions that generated bodies and arguments call. */
  static final List<QueryFunction> CALLEES =
      List.of(
          NEWEST,
          LARGEST,
          MATCHING,
          new QueryFunction(
              "wide",
              KeyType.INT_AS_DOUBLE,
              "int",
              Set.of(),
              IntStream.range(0, 100)
                  .mapToObj(i -> "WHEN p * p + p = %d THEN %d".formatted(i, i % 7))
                  .collect(joining(" ", "CASE ", " END"))));

  private static final List<String> EQUALITIES =
      List.of(
          "k = $p",
          "$p = k",
          "k = $p AND seq <> 2",
          "k = abs($p)",
          "k + 1 = $p + 1",
          "coalesce(k, 0) = $p",
          "k = coalesce($p, 2)",
          "k = $p AND v = q");
  private static final List<String> OTHER_CONDITIONS =
      List.of(
          "k <= $p",
          "k <> $p",
          "$p > 0",
          "$p IS NULL",
          "k = $p AND $p > 1",
          "k = $p AND seq <= 3 * q",
          "k IS NOT DISTINCT FROM $p",
          "(k = $p OR v = $p)",
          "($p IS NULL OR k = $p)",
          "k + $p = 3",
          "(true OR k = $p)",
          "k = $p AND false",
          "k IN ($p, q)");

  private final Random random;
  private final Deck<BodyKind> kinds;
  private final Map<BodyKind, Deck<String>> templates = new EnumMap<>(BodyKind.class);
  private final Deck<KeyType> keyTypes;
  private final Deck<String> equalities;
  private final Deck<String> otherConditions;
  private final Map<Shape, Deck<Boolean>> asTable;

  private QueryFunctions(Random random) {
    this.random = random;
    kinds = new Deck<>(List.of(BodyKind.values()), random);
    List<KeyType> types = new ArrayList<>(List.of(KeyType.values()));
    types.addAll(List.of(KeyType.INT, KeyType.INT, KeyType.INT_AS_LONG));
    keyTypes = new Deck<>(types, random);
    equalities = new Deck<>(EQUALITIES, random);
    otherConditions = new Deck<>(OTHER_CONDITIONS, random);
    asTable =
        Map.of(
            Shape.ONE_ROW, new Deck<>(List.of(true, false, false), random),
            Shape.ROWS, new Deck<>(List.of(true, true, false), random));
  }

  /** Gives at least one function of each kind. */
  static List<QueryFunction> generate(Random random, int count) {
    QueryFunctions functions = new QueryFunctions(random);
    return IntStream.range(0, Math.max(count, BodyKind.values().length))
        .mapToObj(functions::next)
        .toList();
  }

  private QueryFunction next(int number) {
    BodyKind kind = kinds.draw();
    String name = kind.name().toLowerCase(Locale.ROOT) + "_" + number;
    String template =
        templates.computeIfAbsent(kind, unused -> new Deck<>(kind.templates(), random)).draw();
    boolean table = asTable.containsKey(kind.shape()) && asTable.get(kind.shape()).draw();
    boolean equality = !template.contains("$match") || random.nextInt(3) > 0;

    Set<Trait> traits = EnumSet.noneOf(Trait.class);
    if (kind.isCommon() && equality && (table || kind.shape() != Shape.ROWS)) {
      traits.add(Trait.COMMON);
    }
    if (table && kind.shape() == Shape.ONE_ROW) {
      traits.add(Trait.ONE_ROW);
    }
    if (random.nextInt(3) == 0) {
      traits.add(Trait.RETURN_NULL);
    }
    if (random.nextInt(kind == BodyKind.EXPRESSION ? 2 : 10) == 0) {
      traits.add(Trait.SECURE);
    }

    KeyType keyType = keyTypes.draw();
    String body =
        (table ? template.replaceAll("[\\[\\]]", "") : asScalar(kind.shape(), template))
            .replace("$match", (equality ? equalities : otherConditions).draw())
            .replace("$events", events())
            .replace("$p", keyType.decode(random.nextInt(4) == 0 ? name + ".p" : "p"));
    return new QueryFunction(name, keyType, result(kind.shape(), table), traits, body);
  }

  private static String asScalar(Shape shape, String template) {
    return shape == Shape.ROWS
        ? "SELECT 100 * count(*) + coalesce(sum(r), 0) FROM (" + template + ") whole"
        : template.replaceAll("\\[.*?]", "");
  }

  /** Spark folds operators into inline rows, so it plans them otherwise than a table. */
  private String events() {
    return random.nextInt(3) == 0 ? SharedTables.EVENTS : "lake.shop.events";
  }

  private String result(Shape shape, boolean table) {
    if (table) {
      return QueryFunction.TABLE;
    }
    if (shape == Shape.CONDITION) {
      return "boolean";
    }
    return random.nextBoolean() ? "int" : "long";
  }
}
