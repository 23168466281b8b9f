package dev.icebergudf.trino.inliner;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;

import dev.icebergudf.testing.Rooms;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
  private static final Rooms ROOMS =
      new Rooms(
          Agent.class,
          "dev.icebergudf.trino.inliner",
          "",
          "weave",
          "plan",
          "statement",
          "scalar",
          "table",
          "shortcut",
          "body",
          "ir",
          "bridge",
          "internals",
          "shim",
          "contract");

  @Test
  void importsPointOneWay() {
    ROOMS.checkDescribed();
    ROOMS.checkImportsPointOneWay();
    ROOMS.checkPackagesAreSmall();
  }

  @Test
  void reflectionHasItsPlaces() {
    ROOMS.checkReflectionOnlyIn(
        "internals",
        "contract.ContractProxy",
        "contract.Linkage",
        "weave.Weaver",
        "weave.AdviceSite");
  }

  @Test
  void theContractHoldsOnlyWhatBothClassLoadersShare() {
    classes()
        .that()
        .resideInAPackage("..contract")
        .and()
        .areInterfaces()
        .should()
        .onlyDependOnClassesThat()
        .resideInAnyPackage("java..", "io.trino.spi..", "org.jspecify..", "..contract")
        .check(ROOMS.all());
  }
}
