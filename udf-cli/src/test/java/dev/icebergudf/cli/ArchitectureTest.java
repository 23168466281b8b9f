package dev.icebergudf.cli;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;

import dev.icebergudf.testing.Rooms;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
  private static final Rooms ROOMS =
      new Rooms(
          Main.class,
          "dev.icebergudf.cli",
          "",
          "demo",
          "testing",
          "testing.findings",
          "testing.inputs",
          "testing.rig",
          "importing",
          "exporting",
          "review",
          "syntax",
          "engines.child",
          "engines",
          "publish",
          "server",
          "source",
          "store",
          "store.s3",
          "sql",
          "text");

  @Test
  void importsPointOneWay() {
    ROOMS.checkDescribed();
    ROOMS.checkImportsPointOneWay();
  }

  @Test
  void reflectionHasItsPlaces() {
    ROOMS.checkReflectionOnlyIn(
        "engines.child.SparkMain", "engines.child.TrinoMain", "engines.child.TrinoParserMain");
  }

  @Test
  void onlyOnePackageUsesTheAwsSdk() {
    noClasses()
        .that()
        .resideOutsideOfPackage("dev.icebergudf.cli.store.s3")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("software.amazon..")
        .check(ROOMS.all());
  }

  @Test
  void onlyTheCommandsReadTheCommandLine() {
    noClasses()
        .that()
        .resideOutsideOfPackage("dev.icebergudf.cli")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("picocli..")
        .check(ROOMS.all());
  }
}
