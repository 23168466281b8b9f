package dev.icebergudf;

import static java.util.stream.Collectors.joining;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import dev.icebergudf.types.Type;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Stream;

/** The library's API, as facts that a program may rely on. A compatible change only adds facts. */
final class PublicApi {
  private final SortedSet<String> facts = new TreeSet<>();

  private PublicApi() {}

  static SortedSet<String> facts() {
    PublicApi api = new PublicApi();
    new ClassFileImporter()
        .importUrl(Type.class.getProtectionDomain().getCodeSource().getLocation()).stream()
            .filter(type -> !type.getPackageName().startsWith("dev.icebergudf.engine"))
            .map(JavaClass::reflect)
            .filter(PublicApi::isVisible)
            .forEach(api::describe);
    return api.facts;
  }

  private void describe(Class<?> type) {
    add(type, type.isInterface() ? "is an interface" : "is a class");
    describeSupertypes(type, type);
    if (type.isSealed()) {
      add(
          type,
          "permits just " + sorted(Stream.of(type.getPermittedSubclasses()).map(Class::getName)));
    } else if (!Modifier.isFinal(type.getModifiers())) {
      Stream<String> required =
          Stream.of(type.getMethods())
              .filter(method -> Modifier.isAbstract(method.getModifiers()))
              .map(Method::getName);
      add(type, "can be extended by implementing " + sorted(required));
    }
    if (type.isRecord()) {
      add(
          type,
          "is a record of "
              + Stream.of(type.getRecordComponents()).map(each -> each.getName()).toList());
    }
    for (Constructor<?> constructor : type.getDeclaredConstructors()) {
      add(type, constructor, "new" + parameters(constructor));
    }
    for (Class<?> owner = type; isOurs(owner); owner = owner.getSuperclass()) {
      for (Field field : owner.getDeclaredFields()) {
        add(type, field, field.getName() + ": " + field.getGenericType().getTypeName());
      }
      Stream.of(owner.getDeclaredMethods()).forEach(method -> describe(type, method));
    }
    Stream.of(type.getMethods())
        .filter(method -> isOurs(method.getDeclaringClass()))
        .forEach(method -> describe(type, method));
  }

  private void describeSupertypes(Class<?> type, Class<?> below) {
    Stream.concat(Stream.ofNullable(below.getSuperclass()), Stream.of(below.getInterfaces()))
        .filter(above -> above != Object.class)
        .forEach(
            above -> {
              if (isVisible(above)) {
                add(type, "is a " + above.getName());
              }
              if (isOurs(above)) {
                describeSupertypes(type, above);
              }
            });
  }

  /** Every object has toString, equals and hashCode, whether or not it declares them. */
  private void describe(Class<?> type, Method method) {
    if (!method.getName().matches("toString|equals|hashCode")) {
      String result = method.getGenericReturnType().getTypeName();
      add(type, method, method.getName() + parameters(method) + ": " + result);
    }
  }

  private void add(Class<?> type, Member member, String text) {
    int modifiers = member.getModifiers();
    if (!member.isSynthetic()
        && (Modifier.isPublic(modifiers) || Modifier.isProtected(modifiers))) {
      String kept = Modifier.toString(modifiers & (Modifier.PROTECTED | Modifier.STATIC));
      add(type, "has " + (kept.isEmpty() ? "" : kept + " ") + text);
    }
  }

  private void add(Class<?> type, String fact) {
    facts.add(
        (type.getName() + " " + fact).replaceAll("dev\\.icebergudf\\.|java\\.(lang|util)\\.", ""));
  }

  private static String parameters(Executable member) {
    String list =
        Stream.of(member.getGenericParameterTypes())
            .map(each -> each.getTypeName())
            .collect(joining(", ", member.isVarArgs() ? "(varargs " : "(", ")"));
    return member.getExceptionTypes().length == 0
        ? list
        : list + " throws " + sorted(Stream.of(member.getExceptionTypes()).map(Class::getName));
  }

  private static String sorted(Stream<String> names) {
    return names.sorted().toList().toString();
  }

  private static boolean isOurs(Class<?> type) {
    return type != null && type.getName().startsWith("dev.icebergudf.");
  }

  private static boolean isVisible(Class<?> type) {
    return type == null
        || (Modifier.isPublic(type.getModifiers()) && isVisible(type.getEnclosingClass()));
  }
}
