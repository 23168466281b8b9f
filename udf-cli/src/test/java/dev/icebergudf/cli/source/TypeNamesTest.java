package dev.icebergudf.cli.source;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.icebergudf.sandbox.sql.Dialect;
import dev.icebergudf.sandbox.sql.SqlTypes;
import dev.icebergudf.types.Type;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TypeNamesTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          BIGINT                              | long
          Integer                             | int
          smallint                            | int
          real                                | float
          DOUBLE  PRECISION                   | double
          varchar                             | string
          character varying(8)                | string
          array<SHORT>                        | list<int>
          dec(5, 1)                           | decimal(5,1)
          VARCHAR ( 20 )                      | string
          varbinary                           | binary
          NUMERIC(9, 2)                       | decimal(9,2)
          decimal(9)                          | decimal(9,0)
          time(3)                             | time
          timestamp                           | timestamp
          timestamp_ltz                       | timestamptz
          timestamp(3) without time zone      | timestamp
          TIMESTAMP WITH TIME ZONE            | timestamptz
          timestamp(9) with time zone         | timestamptz_ns
          array<int>                          | list<int>
    row(a int ARRAY) array array        | list<list<struct<a:list<int>>>>
          ARRAY ( ARRAY(bigint) )             | list<list<long>>
          map(varchar, decimal(9,2))          | map<string,decimal(9,2)>
          map<string, array<fixed[4]>>        | map<string,list<fixed[4]>>
          row(Id bigint, at timestamp(6) with time zone) | struct<Id:long,at:timestamptz>
          STRUCT<a: BIGINT, b STRING>         | struct<a:long,b:string>
          struct<unit price:int>              | struct<unit price:int>
          row(" a""b" int, `c d` geometry(EPSG:4326)) | struct< a"b:int,c d:geometry(EPSG:4326)>
          struct<"a":int>                     | struct<a:int>
          """)
  void readsSqlsNamesAsIcebergs(String written, String stored) {
    assertThat(TypeNames.parse(written)).hasToString(stored);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          decimal             | give the precision and the scale
          numeric(39)         | 1 to 38
          char(3)             | write string, which is not padded
          timestamp(12)       | is not a type
          time(9)             | is not a type
          array<bigit>        | Iceberg has no "bigit"
          array(int>          | expected ')' at character 10
          array<>             | expected a type
          map(int)            | expected ','
          row(int)            | expected a type
          row(a int, a int)   | two fields are named "a"
          array<int> x        | unexpected text at character 12
          """)
  void refusesWhatIsNoType(String written, String message) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> TypeNames.parse(written))
        .withMessageContaining(message);
  }

  @Test
  void refusesDeepNesting() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> TypeNames.parse("array(".repeat(100_000)))
        .withMessageContaining("nests more than 100 levels");
  }

  @Test
  void readsBackWhatIsWrittenForTrino() {
    Type type =
        Type.parse(
            "struct<a b:map<uuid,list<timestamptz_ns>>,c:time,d:binary,e:float,f:timestamptz>");
    assertThat(new SqlTypes(Dialect.TRINO).toEngine(type).map(TypeNames::parse)).contains(type);
  }
}
