package dev.icebergudf.cli.testing.findings;

import static org.assertj.core.api.Assertions.assertThat;

import dev.icebergudf.cli.engines.EngineKind;
import dev.icebergudf.cli.source.TypeNames;
import dev.icebergudf.types.Type;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ResultRulesTest {
  @ParameterizedTest
  @CsvSource({
    "a b, B a, true",
    "a b c, ? a c, true",
    "a b, A b, false",
    "a b, x y, false",
    "a b, a a, false",
    "a b, b a c, false"
  })
  void namesAreOutOfOrderOnlyIfOneMissesItsOwnPlace(String declared, String given, boolean found) {
    assertThat(
            ColumnOrder.mismatch("they", List.of(declared.split(" ")), List.of(given.split(" ")))
                .isPresent())
        .isEqualTo(found);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          TRINO | real                 | string              | it is cast from float to string
          TRINO | timestamp(3)         | string              | it is cast from a timestamp to string
          TRINO | varchar(4)           | date                | it is cast from string to date
          TRINO | varchar              | uuid                | it is cast from string to uuid
          SPARK | string               | uuid                |
          SPARK | decimal(9,2)         | string              |
          SPARK | double               | long                |
          SPARK | map<int,array<double>> | map<int,list<string>> | an element of a value of it is cast from double
          SPARK | struct<b:int,a:int>  | struct<a:int,b:int> | the fields of it are out of order
          """)
  void findsCastsThatEachEngineMakesItsOwnWay(
      EngineKind engine, String given, String declared, String finding) {
    List<String> findings =
        ResultCasts.check(engine, "it", TypeNames.parse(given), Type.parse(declared));
    if (finding == null) {
      assertThat(findings).isEmpty();
    } else {
      assertThat(findings).singleElement().asString().startsWith(finding);
    }
  }
}
