package dev.icebergudf.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.icebergudf.engine.TypeMapping.Field;
import dev.icebergudf.types.PrimitiveType;
import dev.icebergudf.types.StructType;
import dev.icebergudf.types.Type;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class TypeShapeTest {
  /** An engine's type that is no more than its shape. */
  private record Node(TypeShape<Node> shape) {}

  private static final Node INT = new Node(new TypeShape.Simple<>(Optional.of(PrimitiveType.INT)));
  private static final Node INTERVAL = new Node(new TypeShape.Simple<>(Optional.empty()));

  @Test
  void walksEveryLevel() {
    assertThat(toIceberg(map(INT, list(row(INT, "b", "a")))))
        .contains(Type.parse("map<int,list<struct<b:int,a:int>>>"));
  }

  @Test
  void hasNoTypeIfAnyPartHasNone() {
    assertThat(
            List.of(
                INTERVAL,
                list(INTERVAL),
                map(INTERVAL, INT),
                map(INT, INTERVAL),
                row(INTERVAL, "a")))
        .allSatisfy(type -> assertThat(toIceberg(type)).isEmpty());
  }

  @Test
  void givesUnnamedAndRepeatedFieldsNamesOfTheirOwn() {
    StructType struct = (StructType) toIceberg(row(INT, "a", "a$2", "a", "", "")).orElseThrow();
    assertThat(struct.fields())
        .extracting(StructType.Field::name)
        .hasSize(5)
        .startsWith("a", "a$2")
        .doesNotHaveDuplicates();
  }

  private static Optional<Type> toIceberg(Node type) {
    return TypeShape.toIceberg(type, Node::shape);
  }

  private static Node list(Node element) {
    return new Node(new TypeShape.ListOf<>(element));
  }

  private static Node map(Node key, Node value) {
    return new Node(new TypeShape.MapOf<>(key, value));
  }

  private static Node row(Node type, String... names) {
    return new Node(
        new TypeShape.StructOf<>(Stream.of(names).map(name -> new Field<>(name, type)).toList()));
  }
}
