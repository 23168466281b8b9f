package dev.icebergudf.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.icebergudf.testing.FunctionDraft;
import dev.icebergudf.types.Type;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CastTargetTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          double                    | decimal(5,2)
          decimal(9,2)              | string
          timestamptz               | date
          string                    | uuid
          binary                    | fixed[4]
          unknown                   | list<int>
          map<string,list<unknown>> | map<int,list<date>>
          struct<A:int,x:double>    | struct<a:long,b:int>
          """)
  void allowsACastThatTheEnginesShare(String from, String to) {
    assertThat(refusal(from, to)).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          timestamp                 | string                    | the result is of type timestamp,
          long                      | timestamptz               | cannot be cast to timestamptz
          variant                   | int                       | convert it in the body
          list<int>                 | string                    | is of type list<int>,
          map<int,list<float>>      | map<int,list<string>>     | an element of a value of the result
          struct<a:int>             | struct<a:int,b:int>       | is of type struct<a:int>,
          struct<a:binary>          | struct<b:string>          | field b of the result
          list<struct<B:int,a:int>> | list<struct<a:int,b:int>> | has the fields (B, a), and (a, b) are
          """)
  void refusesAnyOtherAndSaysWhere(String from, String to, String words) {
    assertThat(refusal(from, to)).get().asString().contains(words);
  }

  @Test
  void refusesATypeThatIcebergLacks() {
    assertThat(result("string").refusal(Optional.empty(), "json"))
        .get()
        .asString()
        .contains("json");
  }

  @ParameterizedTest
  @ValueSource(strings = {"boolean", "long", "float", "date", "time", "timestamptz_ns", "uuid"})
  void anErrorShowsATextThatWouldDo(String type) {
    CastTable.TextForm form = CastTable.textForm(Type.parse(type)).orElseThrow();

    assertThat(form.example()).matches(form.pattern());
    assertThat(form.example() + "\n").doesNotContainPattern(form.pattern());
    assertThat(result(type).invalidValueMessage()).contains("ns.f()", type, form.example());
  }

  private static Optional<String> refusal(String from, String to) {
    return result(to).refusal(Optional.of(Type.parse(from)), from);
  }

  private static CastTarget result(String type) {
    return CastTarget.result(
        FunctionDraft.of("ns.f() " + type).is("1").overloads("trino", Map.of()).get(0));
  }
}
