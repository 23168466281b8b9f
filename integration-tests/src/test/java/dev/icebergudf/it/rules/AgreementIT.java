package dev.icebergudf.it.rules;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.icebergudf.it.rules.Specimens.Nesting;
import dev.icebergudf.it.rules.Specimens.Specimen;
import dev.icebergudf.sandbox.result.Result;
import dev.icebergudf.sandbox.result.Values;
import dev.icebergudf.testing.FunctionDraft;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.RegisterExtension;

/**
 * Both engines get the same generated overloads, arguments and result types. They pick the same
 * overload and give the same value, with Spark's ANSI mode on and off, or they all refuse.
 */
@Tag("slow")
class AgreementIT {
  private static final int CASES = 10 * Seeded.ROUNDS;

  private final Random random = new Random(Seeded.SEED);
  private final SoftAssertions softly = new SoftAssertions();
  private Session trino;
  private Session spark;
  private int answered;

  @RegisterExtension
  final BeforeEachCallback findEngines =
      context -> {
        List<Session> sessions = Platform.of(context).sessions();
        assumeTrue(sessions.size() == 2, "It needs both engines");
        trino = sessions.get(0);
        spark = sessions.get(1);
        Specimens.createTable(trino);
      };

  @Test
  void onTheOverloadAndTheArgumentsValue() {
    for (int i = 0; i < CASES; i++) {
      Specimen argument = pick(Specimens.ALL);
      Nesting nesting = pickNesting();
      boolean column = random.nextBoolean();
      boolean table = random.nextInt(3) == 0;
      List<String> types = new ArrayList<>(typesNear(argument));
      Collections.shuffle(types, random);
      types = types.stream().limit(1 + random.nextInt(3)).toList();
      if (types.stream().anyMatch(argument::isTakenBySparkAloneAs)) {
        continue;
      }

      String name = "agree.pick" + i;
      defineOverloads(name, types.stream().map(nesting::type).toList(), table);
      String label = random.nextInt(4) == 0 ? "v => " : "";
      compare(
          "overloads " + types,
          sql ->
              select(
                  "lake.%s(%s%s)".formatted(name, label, nesting.value(argument.in(column), sql)),
                  table,
                  column));
    }
    assertAll();
  }

  @Test
  void onTheCastOfAResult() {
    for (int i = 0; i < CASES; i++) {
      Specimen value = pick(Specimens.ALL);
      Nesting nesting = pickNesting();
      boolean column = random.nextBoolean();
      boolean table = random.nextInt(3) == 0;
      String target = pick(typesNear(value));
      String type = nesting.type(target);

      String name = "agree.cast" + i;
      String select = table ? "SELECT " : "";
      trino
          .define(
              "%s(v:%s) %s".formatted(name, value.type(), table ? "table<r:" + type + ">" : type))
          .is(
              Map.of(
                  "trino",
                  select + nesting.value("v", trino),
                  "spark",
                  select + nesting.value("v", spark)));
      compare(
          value.type() + " as " + type,
          sql ->
              select(
                  "lake.%s(%s)".formatted(name, column ? value.column() : value.typed(sql)),
                  table,
                  column));
    }
    assertAll();
  }

  /** Each gives its parameter's type and its argument. */
  private void defineOverloads(String name, List<String> types, boolean table) {
    FunctionDraft function = null;
    for (String type : types) {
      String signature =
          "(v:%s) %s<picked:string,v:%s>".formatted(type, table ? "table" : "struct", type);
      function = function == null ? trino.define(name + signature) : function.or(signature);
      function.is((table ? "SELECT '%s', v" : "('%s', v)").formatted(type));
    }
  }

  private static String select(String call, boolean table, boolean column) {
    if (!table) {
      return "SELECT " + call + (column ? " FROM " + Specimens.TABLE : "");
    }
    return column
        ? "SELECT t.* FROM %s, LATERAL (SELECT * FROM TABLE(%s)) t".formatted(Specimens.TABLE, call)
        : "SELECT * FROM TABLE(%s)".formatted(call);
  }

  private void compare(String about, Function<Session, String> query) {
    List<Result> results = new ArrayList<>(List.of(trino.attempt(query.apply(trino))));
    spark.inEachAnsiMode(() -> results.add(spark.attempt(query.apply(spark))));
    List<List<?>> values = new ArrayList<>();
    boolean agreed = true;
    for (Result result : results) {
      switch (result) {
        case Result.Rows rows -> values.add(rows.rows());
        case Result.Failure failure -> agreed &= !failure.internal();
      }
    }
    agreed &= values.isEmpty() || values.size() == results.size();
    agreed &= values.stream().allMatch(value -> Values.same(value, values.getFirst()));
    if (!agreed) {
      softly.fail(
          "seed %d, %s: %s%nIn Trino, in Spark, and in Spark with ANSI off:%n%s",
          Seeded.SEED,
          about,
          query.apply(trino),
          results.stream().map(AgreementIT::describe).collect(joining("\n")));
    }
    answered += results.getFirst() instanceof Result.Rows ? 1 : 0;
  }

  private static String describe(Result result) {
    return result instanceof Result.Rows rows ? Values.format(rows.rows()) : result.toString();
  }

  private void assertAll() {
    softly.assertAll();
    assertThat(answered).as("calls that gave a value").isBetween(CASES / 4, CASES - CASES / 20);
  }

  /** Mostly the types of the value's own family, since few others fit. */
  private List<String> typesNear(Specimen specimen) {
    return random.nextInt(5) == 0 ? Specimens.TYPES : specimen.family();
  }

  private Nesting pickNesting() {
    return random.nextBoolean() ? Nesting.NONE : pick(List.of(Nesting.values()));
  }

  private <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
