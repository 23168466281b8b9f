package dev.icebergudf.sandbox;

import dev.icebergudf.testing.Rooms;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
  private static final Rooms ROOMS =
      new Rooms(
          Sandbox.class,
          "dev.icebergudf.sandbox",
          "child",
          "",
          "parser",
          "plan",
          "process",
          "result",
          "sql");

  @Test
  void importsPointOneWay() {
    ROOMS.checkDescribed();
    ROOMS.checkPackagesAreSmall();
    ROOMS.checkImportsPointOneWay();
  }

  @Test
  void reflectionHasItsPlaces() {
    ROOMS.checkReflectionOnlyIn("child.SparkMain", "child.TrinoMain", "child.TrinoParserMain");
  }
}
