package dev.icebergudf.spark;

import static com.tngtech.archunit.core.domain.JavaClass.Predicates.simpleName;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;

import dev.icebergudf.testing.Rooms;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
  private static final String ROOT = "dev.icebergudf.spark";
  private static final Rooms ROOMS =
      new Rooms(
          IcebergUdfExtensions.class,
          ROOT,
          "",
          "rule",
          "shortcut",
          "command",
          "body",
          "subquery",
          "catalog",
          "type",
          "expression",
          "shim",
          "catalyst");

  @Test
  void importsPointOneWay() {
    ROOMS.checkDescribed();
    ROOMS.checkImportsPointOneWay();
    ROOMS.checkPackagesAreSmall();
  }

  @Test
  void oneClassUsesReflection() {
    ROOMS.checkReflectionOnlyIn("shim.Reflection");
  }

  @Test
  void onlyShimsCheckTheVersionOrTakeANodeApartByPosition() {
    noClasses()
        .that()
        .resideOutsideOfPackages(ROOT + ".shim", ROOT)
        .should()
        .dependOnClassesThat(simpleName("SparkVersion"))
        .orShould()
        .accessTargetWhere(
            Rooms.named("SPARK_VERSION", "productElement", "productIterator", "makeCopy"))
        .check(ROOMS.all());
  }
}
