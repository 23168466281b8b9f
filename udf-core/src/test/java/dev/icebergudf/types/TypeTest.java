package dev.icebergudf.types;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TypeTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          TimestampTZ_ns                        | timestamptz_ns
          decimal( 9 , 2 )                      | decimal(9,2)
          fixed[16]                             | fixed[16]
          geometry(OGC:CRS84)                   | geometry
          geometry(srid:3857)                   | geometry(srid:3857)
          geography(OGC:CRS84, spherical)       | geography
          geography(srid:4269)                  | geography(srid:4269,spherical)
          geography(srid:4269, Karney)          | geography(srid:4269,karney)
          map< string, list<decimal(9, 2)> >    | map<string,list<decimal(9,2)>>
          struct<Ship to: string, at: struct<>> | struct<Ship to:string,at:struct<>>
          """)
  void writesTheCanonicalSpelling(String text, String canonical) {
    assertThat(Type.parse(text)).hasToString(canonical).isEqualTo(Type.parse(canonical));
  }

  @Test
  void readsNestedTypes() {
    assertThat(Type.parse("struct<id:long,tags:list<string>>"))
        .isEqualTo(
            new StructType(
                List.of(
                    new StructType.Field("id", PrimitiveType.LONG),
                    new StructType.Field("tags", new ListType(PrimitiveType.STRING)))));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          bigint               | Iceberg has no "bigint"
          decimal(39,0)        | precision is 1 to 38
          decimal(2,3)         | scale is 0 to its precision
          decimal(9)           | expected ','
          fixed[99999999999]   | expected a number
          fixed[0]             | at least 1
          list<int             | expected '>'
          list<int>>           | unexpected text
          struct<a:int,a:int>  | two fields are named "a"
          struct<:int>         | cannot be empty
          geography(x, flat)   | edge algorithms
          """)
  void saysWhyTextIsNoType(String text, String problem) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Type.parse(text))
        .withMessageContainingAll(text, problem);
  }

  @Test
  void limitsNesting() {
    assertThat(Type.parse(lists(Type.MAX_DEPTH))).hasToString(lists(Type.MAX_DEPTH));
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Type.parse(lists(100_000)))
        .withMessageContaining("more than 100 levels");
  }

  private static String lists(int depth) {
    return "list<".repeat(depth) + "int" + ">".repeat(depth);
  }
}
