package dev.icebergudf.engine;

import static dev.icebergudf.engine.TestCalls.column;
import static dev.icebergudf.engine.TestCalls.literal;
import static dev.icebergudf.engine.TestCalls.named;
import static dev.icebergudf.engine.TestCalls.overloads;
import static dev.icebergudf.engine.TestEngine.POOR;
import static dev.icebergudf.engine.TestEngine.RICH;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.icebergudf.engine.match.CallArgument;
import dev.icebergudf.engine.match.Constant;
import dev.icebergudf.engine.match.Literal;
import dev.icebergudf.resolve.ResolutionException.Reason;
import dev.icebergudf.testing.FunctionDraft;
import dev.icebergudf.types.PrimitiveType;
import dev.icebergudf.types.Type;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CallPickerTest {
  private static final CallArgument NULL = literal(PrimitiveType.UNKNOWN, new Literal.Null());

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          40                      | decimal(5,2)               | decimal(5,2) | BigDecimal 40.00
          -999                    | decimal(6,2) decimal(5,2)  | decimal(5,2) | BigDecimal -999.00
          1000                    | decimal(6,2) decimal(5,2)  | decimal(6,2) | BigDecimal 1000.00
          0                       | decimal(2,2)               | decimal(2,2) | BigDecimal 0.00
          40                      | decimal(5,2) double        | double       | cast
          40.10                   | decimal(3,1)               | decimal(3,1) | BigDecimal 40.1
          2.0                     | long int                   | int          | Integer 2
          2.0                     | int decimal(1,0)           | decimal(1,0) | BigDecimal 2
          3000000000              | int float                  | float        | Float 3.0E9
          3000000000              | float decimal(10,0)        | decimal(10,0) | BigDecimal 3000000000
          0.5e0                   | decimal(2,1) float         | float        | Float 0.5
          0.1e0                   | decimal(21,20) float       | decimal(21,20) | BigDecimal 0.10000000000000000000
          1e3                     | int                        | int          | Integer 1000
          NaN                     | int float                  | float        | Float NaN
          '2025-12-30'            | timestamp uuid date        | date         | LocalDate 2025-12-30
          '2025-12-30'            | date string                | string       | cast
          '2025-12-30'            | timestamptz timestamp      | timestamp    | LocalDateTime 2025-12-30T00:00
          '2025-12-30 10:15'      | date timestamp             | timestamp    | LocalDateTime 2025-12-30T10:15
          '2025-12-30T10:15:00.5' | timestamp                  | timestamp    | LocalDateTime 2025-12-30T10:15:00.500
          @2025-03-30T02:30       | date timestamp             | timestamp    | LocalDateTime 2025-03-30T02:30
          '0A000000-0000-0000-0000-00000000000B' | date uuid   | uuid         | UUID 0a000000-0000-0000-0000-00000000000b
          """)
  void convertsALiteralThatLosesNothing(String sql, String types, String picked, String value) {
    for (TestEngine engine : List.of(RICH, POOR)) {
      PickedCall call = pick(engine, types, literal(sql));
      assertThat(id(call)).isEqualTo(picked);
      assertThat(
              call.constants()
                  .get(0)
                  .map(each -> each.value().getClass().getSimpleName() + " " + each.value())
                  .orElse("cast"))
          .isEqualTo(value);
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          40.125                         | decimal(5,2) | DECIMAL(5,2)
          1000                           | decimal(5,2) | DECIMAL(5,2)
          2.5                            | int          | INT
          3000000000                     | int          | INT
          3000000001                     | float        | FLOAT
          9223372036854775808            | long         | LONG
          0.1e0                          | float        | FLOAT
          1e300                          | float        | FLOAT
          9007199254740993e0             | long         | LONG
          NaN                            | decimal(5,2) | DECIMAL(5,2)
          1                              | string       | STRING
          '1'                            | int          | INT
          '2025-02-30'                   | date         | DATE
          '2025-1-5'                     | date         | DATE
          'today'                        | date         | DATE
          '2025-12-30 00:00:00'          | date         | DATE
          '2025-12-30 24:00:00'          | timestamp    | TIMESTAMP
          '2025-12-30 10:00:00+02:00'    | timestamp    | TIMESTAMP
          '2025-12-30 10:00:00.0000001'  | timestamp    | TIMESTAMP
          '1-1-1-1-1'                    | uuid         | UUID
          @2025-12-30T00:00              | date         | DATE
          """)
  void showsTheCastForAnyOtherNarrowing(String sql, String type, String spelled) {
    assertThatThrownBy(() -> pick(RICH, type, literal(sql)))
        .hasFieldOrPropertyWithValue("reason", Reason.NO_MATCHING_OVERLOAD)
        .hasMessageContaining("without a cast; write CAST(... AS " + spelled + ") for v. ");
  }

  @Test
  void showsTheCastsOfTheOverloadsThatNeedFewest() {
    assertThatThrownBy(
            () ->
                pick(
                    List.of("a:int,b:int", "a:int,b:string", "a:long,b:date"),
                    column("long"),
                    column("string")))
        .hasMessageContaining("; write CAST(... AS INT) for a, or CAST(... AS DATE) for b. ");
  }

  @Test
  void leavesTheZoneOfATimestampToTheEngine() {
    assertThat(pick(POOR, "timestamptz", literal("'2025-12-30'")).constants())
        .containsExactly(
            Optional.of(
                new Constant(PrimitiveType.TIMESTAMP, LocalDateTime.of(2025, 12, 30, 0, 0))));
  }

  @Test
  void twoDecimalsOfWhichNeitherHoldsTheOtherAreATie() {
    assertThatThrownBy(() -> pick(RICH, "decimal(5,2) decimal(6,1) decimal(9,2)", literal("40")))
        .hasFieldOrPropertyWithValue("reason", Reason.AMBIGUOUS_OVERLOAD)
        .hasMessageContaining("CAST(... AS DECIMAL(5,2)) for v, or CAST(... AS DECIMAL(6,1)) for v")
        .hasMessageNotContaining("9,2");
  }

  @Test
  void mixesAWidenedColumnWithAConvertedLiteral() {
    PickedCall call =
        pick(
            List.of("n:double,day:date", "n:long,day:date"),
            named("DAY", literal("'2025-12-30'")),
            named("n", column("int")));
    assertThat(id(call)).isEqualTo("long,date");
    assertThat(call.argumentIndexes()).containsExactly(1, 0);
    assertThat(call.constants())
        .containsExactly(
            Optional.empty(),
            Optional.of(new Constant(PrimitiveType.DATE, LocalDate.of(2025, 12, 30))));
  }

  @Test
  void aStepAppliesToTheWholeCall() {
    List<String> lists = List.of("a:int,b:decimal(5,2)", "a:double,b:double");
    assertThat(id(pick(lists, column("int"), literal("40")))).isEqualTo("double,double");
  }

  @Test
  void convertsEveryPartOfANestedLiteral() {
    Literal row =
        new Literal.StructOf(
            List.of(
                value("0.1"),
                new Literal.ListOf(List.of(value("40"), new Literal.Null())),
                new Literal.MapOf(
                    List.of(Map.entry(value("'2025-12-30'"), new Literal.Bool(true))))));
    Type type = Type.parse("struct<a:decimal(1,1),b:list<int>,c:map<string,boolean>>");
    String parameter = "struct<a:double,b:list<decimal(5,2)>,c:map<date,boolean>>";
    assertThat(pick(RICH, parameter, literal(type, row)).constants().get(0))
        .contains(
            new Constant(
                Type.parse(parameter),
                List.of(
                    0.1,
                    Arrays.asList(new BigDecimal("40.00"), null),
                    Map.of(LocalDate.of(2025, 12, 30), true))));
  }

  @Test
  void refusesANestedLiteralThatWouldLoseOrMisplaceAPart() {
    Literal keys =
        new Literal.MapOf(
            List.of(
                Map.entry(value("'2025-12-30'"), value("1")),
                Map.entry(value("'2025-12-30 00:00'"), value("2"))));
    assertThatThrownBy(
            () -> pick(RICH, "map<timestamp,int>", literal(Type.parse("map<string,int>"), keys)))
        .hasMessageContaining("CAST(... AS MAP(TIMESTAMP,INT))");
    Literal row = new Literal.StructOf(List.of(value("1"), value("2")));
    assertThatThrownBy(
            () ->
                pick(RICH, "struct<a:int,b:int>", literal(Type.parse("struct<b:int,a:int>"), row)))
        .hasMessageContaining("write the fields in the order of ROW(a INT,b INT) for v");
  }

  @Test
  void textIsAUuidOnlyWhereTheEngineHasNoOtherTypeForOne() {
    assertThat(id(pick(POOR, "uuid date", column("string")))).isEqualTo("uuid");
    assertThat(id(pick(POOR, "uuid date", literal("'2025-12-30'")))).isEqualTo("date");
    assertThatThrownBy(() -> pick(RICH, "uuid", column("string")))
        .hasMessageContaining("write CAST(... AS UUID) for v");
  }

  @Test
  void aNullLeavesTheChoiceToTheOtherArguments() {
    assertThat(id(pick(List.of("a:long,b:date", "a:int,b:string"), column("int"), NULL)))
        .isEqualTo("int,string");
    assertThat(id(pick(RICH, "fixed[4] binary", NULL))).isEqualTo("binary");
    assertThatThrownBy(() -> pick(RICH, "int string", NULL)).hasMessageContaining("ambiguous");
  }

  @Test
  void overloadsThatWouldAllReturnTheSameNullAreNoTie() {
    FunctionDraft draft =
        FunctionDraft.of("ns.f(v:int) int").strict().is("1").or("(v:string) int").strict().is("2");
    assertThat(id(RICH.pick(draft.overloads("trino", Map.of()), List.of(NULL)))).isEqualTo("int");
    draft.or("(v:date) long").strict().is("3");
    assertThatThrownBy(() -> RICH.pick(draft.overloads("trino", Map.of()), List.of(NULL)))
        .hasMessageContaining("ambiguous");
  }

  @Test
  void anOverloadWithATypeThatTheEngineLacksTakesNoCallFromAnother() {
    assertThat(id(pick(POOR, "timestamp_ns timestamptz", column("date")))).isEqualTo("timestamptz");
    assertThat(id(pick(POOR, "time int", NULL))).isEqualTo("int");
    assertThatThrownBy(() -> pick(POOR, "timestamp_ns int", column("date")))
        .hasMessageContaining("Test has no type for timestamp_ns");
    assertThatThrownBy(() -> pick(POOR, "time", literal("'10:00'")))
        .hasMessageContaining("Test has no type for time");
    assertThatThrownBy(() -> pick(POOR, "time int", column("string")))
        .hasMessageContaining("write CAST(... AS INT) for v. ");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          _ hgih  | it has no parameter named hgih
          low LOW | the argument LOW is given twice
          _ low   | the argument low is given twice, by position and by name
          high    | no argument is given for low
          _       | no argument is given for high
          low to  | no one overload has the parameters low and to
          _ _ _ _ | no overload takes 4 arguments
          low _   | an argument without a name follows a named one
          """)
  void reportsAFaultInTheNamesAsThat(String names, String problem) {
    CallArgument[] arguments =
        Arrays.stream(names.split(" "))
            .map(name -> name.equals("_") ? column("string") : named(name, column("string")))
            .toArray(CallArgument[]::new);
    assertThatThrownBy(() -> pick(List.of("low:int,high:int", "from:int,to:int,by:int"), arguments))
        .hasMessageContaining("): " + problem + ". Overloads: udf.ns.f(low int, high int)");
  }

  @Test
  void anErrorNeverQuotesALiteral() {
    assertThatThrownBy(() -> pick(RICH, "int", literal("'secret'")))
        .hasMessageNotContaining("secret");
  }

  private static Literal value(String sql) {
    return literal(sql).literal().orElseThrow();
  }

  private static PickedCall pick(TestEngine engine, String types, CallArgument argument) {
    List<String> lists = Arrays.stream(types.split(" ")).map(type -> "v:" + type).toList();
    return engine.pick(overloads(lists), List.of(argument));
  }

  private static PickedCall pick(List<String> parameterLists, CallArgument... arguments) {
    return RICH.pick(overloads(parameterLists), List.of(arguments));
  }

  private static String id(PickedCall call) {
    return call.overload().definition().definitionId();
  }
}
