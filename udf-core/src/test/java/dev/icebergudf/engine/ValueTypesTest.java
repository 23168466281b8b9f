package dev.icebergudf.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.icebergudf.types.ListType;
import dev.icebergudf.types.PrimitiveType;
import dev.icebergudf.types.StructType;
import dev.icebergudf.types.Type;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class ValueTypesTest {
  private static final Optional<Type> INT = Optional.of(PrimitiveType.INT);
  private static final Optional<Type> NONE = Optional.empty();

  @Test
  void keepsEveryPartInItsPlace() {
    assertThat(ValueTypes.map(INT, row(INT, "b", "a").map(ListType::new)))
        .contains(Type.parse("map<int,list<struct<b:int,a:int>>>"));
  }

  @Test
  void hasNoTypeIfAnyPartHasNone() {
    assertThat(List.of(ValueTypes.map(NONE, INT), ValueTypes.map(INT, NONE), row(NONE, "a")))
        .containsOnly(NONE);
  }

  @Test
  void givesUnnamedAndRepeatedFieldsNamesOfTheirOwn() {
    StructType struct = (StructType) row(INT, "a", "a$2", "a", "", "").orElseThrow();

    assertThat(struct.fields())
        .extracting(StructType.Field::name)
        .hasSize(5)
        .startsWith("a", "a$2")
        .doesNotHaveDuplicates();
  }

  private static Optional<Type> row(Optional<Type> type, String... names) {
    return ValueTypes.struct(List.of(names), name -> name, name -> type);
  }
}
