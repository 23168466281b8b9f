package dev.icebergudf.engine;

import static dev.icebergudf.engine.TestCalls.column;
import static dev.icebergudf.engine.TestCalls.named;
import static dev.icebergudf.engine.TestCalls.overloads;
import static dev.icebergudf.engine.TestEngine.POOR;
import static dev.icebergudf.engine.TestEngine.RICH;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.icebergudf.engine.match.CallArgument;
import dev.icebergudf.resolve.Overload;
import dev.icebergudf.testing.FunctionDraft;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Calls with no literal, in which the types alone decide. */
class PickByTypesTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          int                 | double long int                          | int
          int                 | double decimal(12,2) long                | long
          int                 | double decimal(20,2) decimal(12,2)       | decimal(12,2)
          int                 | float double decimal(9,2)                | double
          int                 | float string                             | float
          decimal(2,1)        | int float                                | float
          float               | long double                              | double
          date                | timestamptz timestamp string             | timestamp
          timestamp           | date timestamptz                         | timestamptz
          binary              | fixed[4] string                          | fixed[4]
          unknown             | long int double                          | int
          list<int>           | list<double> list<long>                  | list<long>
          list<unknown>       | list<string> string                      | list<string>
          map<string,int>     | map<string,long> map<int,int>            | map<string,long>
          struct<a:int>       | struct<b:int> struct<A:int>              | struct<A:int>
          struct<x:int,y:int> | struct<a:long,b:int> struct<a:int>       | struct<a:long,b:int>
          """)
  void picksTheNearest(String argument, String overloads, String expected) {
    assertThat(pickType(RICH, argument, overloads)).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          long                | int float decimal(18,0) string
          double              | float decimal(38,10)
          decimal(9,3)        | decimal(9,2) long float
          string              | int date uuid binary
          timestamptz         | timestamp date
          timestamp_ns        | timestamp timestamptz
          list<long>          | list<int> long
          struct<b:int,a:int> | struct<a:int,b:int>
          """)
  void refusesWhatNeedsACast(String argument, String overloads) {
    assertThatThrownBy(() -> pickType(RICH, argument, overloads))
        .hasMessageStartingWith("Cannot call udf.ns.f(" + argument + "): no overload")
        .hasMessageContainingAll(overloads.split(" "));
  }

  @Test
  void aStringIsAUuidOnlyWhereTheEngineHasNoOther() {
    assertThat(pickType(POOR, "string", "uuid int")).isEqualTo("uuid");
    assertThat(pickType(POOR, "string", "uuid string")).isEqualTo("string");
  }

  @Test
  void refusesATie() {
    assertThatThrownBy(() -> pickType(RICH, "unknown", "int string"))
        .hasMessageContaining("ambiguous");
    assertThatThrownBy(
            () -> pick(List.of(column("int"), column("int")), "a:int,b:long", "a:long,b:int"))
        .hasMessageContainingAll("ambiguous", "f(a int, b long)", "f(a long, b int)");
  }

  @Test
  void bindsNamedArgumentsInAnyOrderAndCase() {
    PickedCall call =
        pick(
            List.of(column("int"), named("C", column("string")), named("b", column("int"))),
            "a:int,b:long,c:string",
            "x:int,y:string,z:int");
    assertThat(call.argumentIndexes()).containsExactly(0, 2, 1);
  }

  @Test
  void refusesMisplacedNames() {
    assertThatThrownBy(() -> pick(List.of(column("int"), named("a", column("int"))), "a:int,b:int"))
        .hasMessageContaining("f(int, a => int): the argument a is given twice");
    assertThatThrownBy(() -> pick(List.of(named("a", column("int")), column("int")), "a:int,b:int"))
        .hasMessageContaining("follows a named one");
  }

  @Test
  void refusesATypeThatIcebergLacks() {
    CallArgument interval = CallArgument.of(Optional.empty(), Optional.empty(), "interval");
    assertThatThrownBy(() -> pick(List.of(interval), "a:long")).hasMessageContaining("f(interval)");
  }

  @Test
  void tellsAScalarFromATableFunction() {
    List<Overload> rows =
        FunctionDraft.of("ns.f() table<n:int>").is("SELECT 1").overloads("trino", Map.of());
    assertThatThrownBy(() -> RICH.pick(rows, List.of()))
        .hasMessageContaining("it is a table function");
  }

  private static String pickType(TestEngine engine, String argument, String types) {
    List<String> parameters = Arrays.stream(types.split(" ")).map(type -> "v:" + type).toList();
    return engine
        .pick(overloads(parameters), List.of(column(argument)))
        .overload()
        .definition()
        .definitionId();
  }

  private static PickedCall pick(List<CallArgument> arguments, String... parameterLists) {
    return RICH.pick(overloads(List.of(parameterLists)), arguments);
  }
}
