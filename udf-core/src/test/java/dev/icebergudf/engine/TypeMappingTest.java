package dev.icebergudf.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.icebergudf.types.Type;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TypeMappingTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          long                                  | LONG
          decimal(9,2)                          | DECIMAL(9,2)
          fixed[4]                              | BINARY
          list<map<string,fixed[2]>>            | ARRAY(MAP(STRING,BINARY))
          struct<z:int,a:struct<b:list<date>>>  | ROW(z INT,a ROW(b ARRAY(DATE)))
          """)
  void mapsEveryLevel(String type, String expected) {
    assertThat(TestEngine.POOR.toEngine(Type.parse(type))).contains(expected);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "time",
        "geometry",
        "geography",
        "list<time>",
        "map<time,int>",
        "map<int,time>",
        "map<variant,int>",
        "struct<a:int,b:list<time>>"
      })
  void lacksATypeIfItLacksAnyPart(String type) {
    assertThat(TestEngine.POOR.toEngine(Type.parse(type))).isEmpty();
  }
}
