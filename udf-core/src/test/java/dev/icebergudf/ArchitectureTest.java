package dev.icebergudf;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;

import dev.icebergudf.testing.Rooms;
import dev.icebergudf.types.Type;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
  private static final Rooms ROOMS =
      new Rooms(
          Type.class,
          "dev.icebergudf",
          "engine",
          "engine.body",
          "engine.match",
          "engine.run",
          "resolve",
          "cache",
          "rest",
          "rest.http",
          "catalog",
          "metadata",
          "types",
          "text");

  @Test
  void importsPointOneWay() {
    ROOMS.checkDescribed();
    ROOMS.checkPackagesAreSmall();
    ROOMS.checkImportsPointOneWay();
  }

  @Test
  void reflectionHasItsPlaces() {
    ROOMS.checkReflectionOnlyIn("rest.http.IcebergObject");
  }

  @Test
  void onlyTheClientUsesIcebergsLibrariesOrHttp() {
    noClasses()
        .that()
        .resideOutsideOfPackage("dev.icebergudf.rest..")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("org.apache.iceberg..", "org.apache.hc..")
        .check(ROOMS.all());
  }
}
