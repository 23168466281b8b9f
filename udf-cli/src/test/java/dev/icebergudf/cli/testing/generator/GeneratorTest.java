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
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class GeneratorTest {
  @Test
  void oneSeedGivesTheSameDifferentInputs() {
    TupleGenerator arguments = arguments(List.of(), "string", "list<double>", "timestamp");
    assertThat(arguments.generate(200, 1))
        .hasSize(200)
        .doesNotHaveDuplicates()
        .isEqualTo(arguments.generate(200, 1))
        .isNotEqualTo(arguments.generate(200, 2));
  }

  @Test
  void aSmallTypeIsTriedWhole() {
    assertThat(arguments(List.of(), "boolean", "boolean").generate(200, 1)).hasSize(9);
    assertThat(arguments(List.of()).generate(200, 1)).containsExactly(new Input(List.of()));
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
  void aTypeThatAnEngineLacksHasNoValues() {
    assertThat(Generator.of(Type.parse("list<time>"), List.of())).isEmpty();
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
    return arguments(List.of(literals), type).generate(200, 1).stream()
        .map(input -> input.values().get(0))
        .toList();
  }

  private static TupleGenerator arguments(List<String> literals, String... types) {
    return TupleGenerator.of(Stream.of(types).map(Type::parse).toList(), literals).orElseThrow();
  }
}
