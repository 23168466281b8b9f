package dev.icebergudf.cli;

import static com.tngtech.archunit.core.domain.JavaClass.Predicates.equivalentTo;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;

import dev.icebergudf.sandbox.parser.ParserProcess;
import dev.icebergudf.testing.Rooms;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
  private static final Rooms ROOMS =
      new Rooms(
          Main.class,
          "dev.icebergudf.cli",
          "",
          "demo",
          "site",
          "testing",
          "testing.changes",
          "testing.verifier",
          "testing.findings",
          "testing.generator",
          "testing.engines",
          "translating",
          "importing",
          "exporting",
          "review",
          "callers",
          "script",
          "source.reader",
          "translate.totrino",
          "translate.totrino.query",
          "translate.totrino.rules",
          "translate.totrino.expression",
          "translate.tospark",
          "translate.tospark.rules",
          "translate.tospark.invocation",
          "translate.tospark.value",
          "translate.pattern",
          "translate",
          "translate.sql",
          "library",
          "syntax",
          "publish",
          "source",
          "text");

  @Test
  void importsPointOneWay() {
    ROOMS.checkDescribed();
    ROOMS.checkImportsPointOneWay();
    ROOMS.checkPackagesAreSmall();
  }

  @Test
  void sourcesKnowOnlyTheRulesOfTheStore() {
    noClasses()
        .that()
        .resideInAPackage("..cli.source..")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("..server.store..", "..server.location")
        .check(ROOMS.all());
  }

  @Test
  void syntaxStartsNoProcess() {
    noClasses()
        .that()
        .resideInAPackage("..cli.syntax")
        .should()
        .dependOnClassesThat(
            resideInAnyPackage("..sandbox", "..sandbox.process")
                .or(equivalentTo(ParserProcess.class)))
        .check(ROOMS.all());
  }

  @Test
  void usesNoReflection() {
    ROOMS.checkReflectionOnlyIn();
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
