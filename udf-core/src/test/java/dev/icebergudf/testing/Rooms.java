package dev.icebergudf.testing;

import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Maps;
import com.tngtech.archunit.ArchConfiguration;
import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaAccess;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** The packages of one module, in order from the top, and the checks that every module has. */
public final class Rooms {
  private static final int MAX_FILES = 22;

  private final String root;
  private final List<String> packages;
  private final JavaClasses classes;

  /**
   * Reads the classes that lie beside one of them.
   *
   * @param rooms packages below the root, each of which may use only those after it. The root
   *     itself is the empty name.
   */
  public Rooms(Class<?> member, String root, String... rooms) {
    // The rules go by names. Reading each library class that is named would take seconds.
    ArchConfiguration.get().setResolveMissingDependenciesFromClassPath(false);
    this.root = root;
    this.packages = Stream.of(rooms).map(this::qualified).toList();
    this.classes =
        new ClassFileImporter()
            .importUrl(member.getProtectionDomain().getCodeSource().getLocation());
  }

  public JavaClasses all() {
    return classes;
  }

  /** Every class is in a room, and every room says what belongs there. */
  public void checkDescribed() {
    classes().should().resideInAnyPackage(packages.toArray(String[]::new)).check(classes);
    assertThat(packages).allMatch(name -> classes.contain(name + ".package-info"));
  }

  public void checkImportsPointOneWay() {
    for (int i = 1; i < packages.size(); i++) {
      String[] above = packages.subList(0, i).toArray(String[]::new);
      noClasses()
          .that()
          .resideInAPackage(packages.get(i))
          .should()
          .dependOnClassesThat(resideInAnyPackage(above))
          .check(classes);
    }
  }

  /** No package has grown past about 20 source files, not counting its description. */
  public void checkPackagesAreSmall() {
    Map<String, Long> files =
        classes.stream()
            .filter(type -> type.isTopLevelClass() && !type.getSimpleName().equals("package-info"))
            .collect(groupingBy(JavaClass::getPackageName, counting()));
    assertThat(Maps.filterValues(files, count -> count > MAX_FILES))
        .as("packages of more than %s files", MAX_FILES)
        .isEmpty();
  }

  /** Takes packages and classes, named from the root. */
  public void checkReflectionOnlyIn(String... places) {
    List<String> allowed = Stream.of(places).map(this::qualified).toList();
    noClasses()
        .that(
            DescribedPredicate.describe(
                "are outside " + allowed,
                type ->
                    !allowed.contains(type.getPackageName())
                        && !allowed.contains(type.getName().replaceFirst("\\$.*", ""))))
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("java.lang.reflect..", "java.lang.invoke..")
        .orShould()
        .accessTargetWhere(named("forName", "loadClass"))
        .check(classes);
  }

  /** A use of a method or a field with one of these names. */
  public static DescribedPredicate<JavaAccess<?>> named(String... members) {
    return DescribedPredicate.describe(
        "it is one of " + List.of(members), access -> Set.of(members).contains(access.getName()));
  }

  private String qualified(String name) {
    return name.isEmpty() ? root : root + "." + name;
  }
}
