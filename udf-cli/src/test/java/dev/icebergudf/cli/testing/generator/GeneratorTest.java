package dev.icebergudf.cli.testing.generator;

import static org.assertj.core.api.Assertions.assertThat;

import dev.icebergudf.cli.syntax.Body;
import dev.icebergudf.cli.syntax.Heading;
import dev.icebergudf.cli.syntax.Literal;
import dev.icebergudf.cli.syntax.SharedParsers;
import dev.icebergudf.sandbox.sql.Dialect;
import dev.icebergudf.text.Printable;
import dev.icebergudf.types.Type;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class GeneratorTest {
  @Test
  void oneSeedGivesTheSameDifferentInputs() {
    TupleGenerator arguments = arguments(List.of(), "string", "list<double>", "timestamp");
    assertThat(generate(arguments, 1))
        .hasSize(200)
        .doesNotHaveDuplicates()
        .isEqualTo(generate(arguments, 1))
        .isNotEqualTo(generate(arguments, 2));
  }

  @Test
  void aSmallTypeIsTriedWhole() {
    assertThat(generate(arguments(List.of(), "boolean", "boolean"), 1)).hasSize(9);
    assertThat(generate(arguments(List.of()), 1)).containsExactly(new Input(List.of()));
  }

  @Test
  void hasEachTypesEdges() {
    assertThat(values("int"))
        .contains(null, 0L, -1L, (long) Integer.MAX_VALUE, (long) Integer.MIN_VALUE)
        .doesNotContain(2147483648L);
    assertThat(values("long")).contains(Long.MAX_VALUE, Long.MIN_VALUE);
    assertThat(values("decimal(3,2)"))
        .contains(new BigDecimal("9.99"), new BigDecimal("-0.01"))
        .allMatch(
            value ->
                value == null
                    || (((BigDecimal) value).scale() == 2
                        && ((BigDecimal) value).precision() <= 3));
    assertThat(values("string")).contains("", " ", "1", "é", "😀");
    assertThat(values("date"))
        .contains(LocalDate.of(2024, 2, 29), LocalDate.of(2024, 1, 31), LocalDate.of(9999, 12, 31));
    assertThat(values("list<int>")).contains(List.of(), Arrays.asList((Object) null));
    assertThat(values("map<int,int>")).contains(Map.of());
  }

  @Test
  void triesLiteralsAndTheirNeighbours() {
    String[] literals = {
      "41999L", "1e999999999", "EUR%", "2031-05-06", "2031-05-06 07:08:09 +01:00"
    };
    assertThat(values("int", literals)).contains(41998L, 41999L, 42000L, -41999L);
    assertThat(values("string", literals)).contains("EUR%", "EURab", "eur%");
    assertThat(values("date", literals))
        .contains(LocalDate.of(2031, 5, 5), LocalDate.of(2031, 5, 6));
    assertThat(values("timestamptz", literals)).contains(LocalDateTime.of(2031, 5, 6, 7, 8, 9));
  }

  @Test
  void aLongerRunHasTheInputsOfAShorterOne() {
    TupleGenerator arguments = arguments(List.of("a", "7"), "string", "date", "date");
    assertThat(arguments.generate(400, 1).limit(400)).containsAll(generate(arguments, 1));
  }

  @Test
  void jsonHasEachKindOfValueAtTheBodysPaths() {
    assertThat(texts("get_json_object", "$.user['first name']", "$.tags[1]"))
        .startsWith("{\"user\":{\"first name\":\"abc\"},\"tags\":[\"abc\",\"abc\",\"abc\"]}")
        .contains("{", "[1,2,3]")
        .anyMatch(text -> text.contains("\"first name\":null"))
        .anyMatch(text -> text.contains("\"first name\":{\"b\":1}"));
    assertThat(texts("from_json", "id int")).anyMatch(text -> text.contains("\"id\":42"));
  }

  @Test
  void urlsHaveTheBodysKeys() {
    assertThat(texts("parse_url", "QUERY", "utm_source"))
        .startsWith("https://www.example.com/docs/a.html?utm_source=news&abc=1")
        .anyMatch(text -> text.endsWith("utm_source=a%20b+c"))
        .anyMatch(text -> text.startsWith("www.example.com/"));
  }

  @Test
  void aCastToBooleanGetsItsWords() {
    assertThat(texts("boolean")).contains("yes", "n", "TRUE", " true ", "on");
    assertThat(texts("upper")).doesNotContain("yes");
  }

  @ParameterizedTest
  @ValueSource(strings = {"dd/MM/yyyy", "%d/%m/%Y"})
  void textFollowsTheBodysDatePatternOrNarrowlyMissesIt(String pattern) {
    assertThat(texts("parse", pattern))
        .startsWith("15/01/2025")
        .contains("29/02/2024", "30/02/2024", "29/2/2024", "29/02/2024x")
        .filteredOn(text -> text.matches("\\d\\d/\\d\\d/\\d{4}"))
        .hasSizeGreaterThan(30);
  }

  @Test
  void twoDatesArePairsOfMonthEndsInBothOrders() {
    LocalDate january = LocalDate.of(2024, 1, 31);
    LocalDate leapDay = LocalDate.of(2024, 2, 29);
    assertThat(generate(arguments(List.of(), "date", "int", "date"), 1))
        .map(Input::values)
        .contains(
            List.of(january, 1L, leapDay),
            List.of(leapDay, 1L, january),
            List.of(leapDay, 1L, LocalDate.of(2025, 2, 28)));
  }

  @Test
  void aTypeThatAnEngineLacksHasNoValues() {
    assertThat(Generator.of(Type.parse("list<time>"), new Hints(List.of(), Set.of()))).isEmpty();
  }

  @ParameterizedTest
  @EnumSource(Dialect.class)
  void eachEnginesParserReadsAStringBackUnchanged(Dialect engine) {
    List<Object> texts =
        values("string", "'\\'", "${x}", "\u001b[2J\u202e\0", "\\u0041").stream()
            .filter(Objects::nonNull)
            .toList();
    String sql = new SqlLiterals(engine).write(texts, Type.parse("list<string>"));

    Body body = (Body) SharedParsers.PARSERS.body(engine, new Heading("f", List.of(), false), sql);

    assertThat(body.literals()).map(Literal::value).isEqualTo(texts);
    assertThat(Printable.line(sql)).isEqualTo(sql);
  }

  @Test
  void shrinkingReachesOneCharacterOfOneElement() {
    TupleGenerator arguments = arguments(List.of(), "list<string>");
    Input input = Input.of(List.of(List.of("a", "card 4111", "b")));
    for (int step = 0; step < 2; step++) {
      input =
          arguments.smallerThan(input).stream()
              .filter(each -> each.values().toString().contains("4"))
              .min(Input.SMALLEST_FIRST)
              .orElseThrow();
    }
    assertThat(input.values()).containsExactly(List.of("4"));
  }

  private static List<Object> values(String type, String... literals) {
    return firstArguments(arguments(List.of(literals), type));
  }

  /** The texts for a body that has one word of note. */
  private static List<String> texts(String word, String... literals) {
    TupleGenerator arguments =
        TupleGenerator.of(List.of(Type.parse("string")), new Hints(List.of(literals), Set.of(word)))
            .orElseThrow();
    return firstArguments(arguments).stream()
        .filter(Objects::nonNull)
        .map(String.class::cast)
        .toList();
  }

  private static List<Object> firstArguments(TupleGenerator arguments) {
    return generate(arguments, 1).stream().map(input -> input.values().get(0)).toList();
  }

  private static List<Input> generate(TupleGenerator arguments, long seed) {
    return arguments.generate(200, seed).limit(200).toList();
  }

  private static TupleGenerator arguments(List<String> literals, String... types) {
    return TupleGenerator.of(
            Stream.of(types).map(Type::parse).toList(), new Hints(literals, Set.of()))
        .orElseThrow();
  }
}
