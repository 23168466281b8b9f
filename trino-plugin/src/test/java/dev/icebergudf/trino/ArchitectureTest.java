package dev.icebergudf.trino;

import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideOutsideOfPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;

import dev.icebergudf.testing.Rooms;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
  private static final Rooms ROOMS =
      new Rooms(
          IcebergUdfPlugin.class,
          "dev.icebergudf.trino",
          "",
          "system",
          "runtime",
          "inline",
          "routine",
          "catalog",
          "sql",
          "config",
          "shim");

  @Test
  void importsPointOneWay() {
    ROOMS.checkDescribed();
    ROOMS.checkImportsPointOneWay();
    ROOMS.checkPackagesAreSmall();
  }

  @Test
  void reflectionHasItsPlaces() {
    ROOMS.checkReflectionOnlyIn(
        "config.IcebergLibraries",
        "inline.InlinerInstaller",
        "runtime",
        "shim",
        "system.FlushCacheProcedure");
  }

  @Test
  void theInlinerIsKnownOnlyByItsContract() {
    noClasses()
        .should()
        .dependOnClassesThat(
            resideInAPackage("..inliner.*").and(resideOutsideOfPackage("..inliner.contract")))
        .check(ROOMS.all());
  }
}
