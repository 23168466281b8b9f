package dev.icebergudf.spark;

import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaAccess;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
  private static final String ROOT = "dev.icebergudf.spark";

  /** Each may use only those after it. */
  private static final List<String> PACKAGES =
      List.of(
              "",
              ".rule",
              ".command",
              ".body",
              ".catalog",
              ".type",
              ".expression",
              ".shim",
              ".catalyst")
          .stream()
          .map(name -> ROOT + name)
          .toList();

  private static final JavaClasses CLASSES =
      new ClassFileImporter()
          .importUrl(
              IcebergUdfExtensions.class.getProtectionDomain().getCodeSource().getLocation());

  @Test
  void everyPackageHasItsPlaceAndSaysWhatItHolds() {
    classes().should().resideInAnyPackage(PACKAGES.toArray(String[]::new)).check(CLASSES);
    assertThat(PACKAGES).allMatch(name -> CLASSES.contain(name + ".package-info"));
  }

  @Test
  void importsPointOneWay() {
    for (int i = 1; i < PACKAGES.size(); i++) {
      noClasses()
          .that()
          .resideInAPackage(PACKAGES.get(i))
          .should()
          .dependOnClassesThat(resideInAnyPackage(PACKAGES.subList(0, i).toArray(String[]::new)))
          .check(CLASSES);
    }
  }

  @Test
  void oneClassUsesReflection() {
    noClasses()
        .that()
        .doNotHaveFullyQualifiedName(ROOT + ".shim.Reflection")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("java.lang.reflect..", "java.lang.invoke..")
        .orShould()
        .accessTargetWhere(named("forName", "loadClass", "makeCopy"))
        .check(CLASSES);
  }

  @Test
  void onlyShimsCheckTheVersionOrReadANodeByPosition() {
    noClasses()
        .that()
        .resideOutsideOfPackages(ROOT + ".shim", ROOT)
        .should()
        .dependOnClassesThat(JavaClass.Predicates.simpleName("SparkVersion"))
        .orShould()
        .accessTargetWhere(named("SPARK_VERSION", "productElement", "productIterator"))
        .check(CLASSES);
  }

  private static DescribedPredicate<JavaAccess<?>> named(String... members) {
    return DescribedPredicate.describe(
        "it is one of " + List.of(members), access -> Set.of(members).contains(access.getName()));
  }
}
