package dev.icebergudf.server;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;

import dev.icebergudf.server.http.FunctionServer;
import dev.icebergudf.testing.Rooms;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
  private static final Rooms ROOMS =
      new Rooms(
          FunctionServer.class,
          "dev.icebergudf.server",
          "command",
          "http",
          "location",
          "store.folder",
          "store.s3",
          "store",
          "rules");

  @Test
  void importsPointOneWay() {
    ROOMS.checkDescribed();
    ROOMS.checkImportsPointOneWay();
  }

  @Test
  void packagesAreSmall() {
    ROOMS.checkPackagesAreSmall();
  }

  @Test
  void httpKnowsNeitherKindOfStore() {
    noClasses()
        .that()
        .resideInAPackage("..server.http")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("..store.folder", "..store.s3")
        .check(ROOMS.all());
  }

  @Test
  void reflectionHasItsPlaces() {
    ROOMS.checkReflectionOnlyIn();
  }

  @Test
  void onlyOnePackageUsesTheAwsSdk() {
    noClasses()
        .that()
        .resideOutsideOfPackage("dev.icebergudf.server.store.s3")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("software.amazon..")
        .check(ROOMS.all());
  }
}
