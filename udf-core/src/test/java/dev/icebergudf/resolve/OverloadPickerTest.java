package dev.icebergudf.resolve;

import static dev.icebergudf.resolve.OverloadPicker.WITH_UUID_AS_STRING;
import static dev.icebergudf.resolve.OverloadPicker.WITH_UUID_TYPE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.icebergudf.metadata.FunctionType;
import dev.icebergudf.testing.FunctionDraft;
import dev.icebergudf.types.Type;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OverloadPickerTest {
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
    assertThat(pickType(WITH_UUID_TYPE, argument, overloads)).isEqualTo(expected);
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
    assertThatThrownBy(() -> pickType(WITH_UUID_TYPE, argument, overloads))
        .hasMessageStartingWith("Cannot call udf.ns.f(" + argument + "): no overload")
        .hasMessageContainingAll(overloads.split(" "));
  }

  @Test
  void aStringIsAUuidOnlyWhereTheEngineHasNoOther() {
    assertThat(pickType(WITH_UUID_AS_STRING, "string", "uuid int")).isEqualTo("uuid");
    assertThat(pickType(WITH_UUID_AS_STRING, "string", "uuid string")).isEqualTo("string");
  }

  @Test
  void refusesATie() {
    assertThatThrownBy(() -> pickType(WITH_UUID_TYPE, "unknown", "int string"))
        .hasMessageContaining("ambiguous");
    assertThatThrownBy(() -> pick(List.of(of("int"), of("int")), "a:int,b:long", "a:long,b:int"))
        .hasMessageContainingAll("ambiguous", "f(a int, b long)", "f(a long, b int)");
  }

  @Test
  void bindsNamedArgumentsInAnyOrderAndCase() {
    BoundCall call =
        pick(
            List.of(of("int"), named("C", "string"), named("b", "int")),
            "a:int,b:long,c:string",
            "x:int,y:string,z:int");
    assertThat(call.inParameterOrder(List.of("a", "c", "b"))).containsExactly("a", "b", "c");
  }

  @Test
  void refusesMisplacedNames() {
    assertThatThrownBy(() -> pick(List.of(of("int"), named("a", "int")), "a:int,b:int"))
        .hasMessageContaining("f(int, a => int): the argument a is given twice");
    assertThatThrownBy(() -> pick(List.of(named("a", "int"), of("int")), "a:int,b:int"))
        .hasMessageContaining("follows a named one");
  }

  @Test
  void refusesATypeThatIcebergLacks() {
    Argument interval = new Argument(Optional.empty(), Optional.empty(), "interval");
    assertThatThrownBy(() -> pick(List.of(interval), "a:long")).hasMessageContaining("f(interval)");
  }

  @Test
  void tellsAScalarFromATableFunction() {
    assertThatThrownBy(() -> WITH_UUID_TYPE.pick("f", overloads(""), FunctionType.UDTF, List.of()))
        .hasMessageContaining("it is a scalar function");
  }

  private static String pickType(OverloadPicker picker, String argument, String types) {
    String[] parameters = Arrays.stream(types.split(" ")).map(t -> "v:" + t).toArray(String[]::new);
    return picker
        .pick("udf.ns.f", overloads(parameters), FunctionType.UDF, List.of(of(argument)))
        .overload()
        .definition()
        .definitionId();
  }

  private static BoundCall pick(List<Argument> arguments, String... parameterLists) {
    return WITH_UUID_TYPE.pick("udf.ns.f", overloads(parameterLists), FunctionType.UDF, arguments);
  }

  private static List<Overload> overloads(String... parameterLists) {
    FunctionDraft function = FunctionDraft.of("ns.f(" + parameterLists[0] + ") int").is("1");
    Arrays.stream(parameterLists)
        .skip(1)
        .forEach(each -> function.or("(" + each + ") int").is("1"));
    return function.overloads("trino", Map.of());
  }

  private static Argument of(String type) {
    return new Argument(Optional.empty(), Optional.of(Type.parse(type)), type);
  }

  private static Argument named(String name, String type) {
    return new Argument(Optional.of(name), Optional.of(Type.parse(type)), type);
  }
}
