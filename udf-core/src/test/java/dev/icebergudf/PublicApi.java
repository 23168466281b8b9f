package dev.icebergudf;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import com.google.common.reflect.TypeToken;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import dev.icebergudf.types.Type;
import java.lang.reflect.Executable;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.ParameterizedType;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The part of the library that the docs show, as facts that a program may rely on. That is each
 * class that they name or that a method of theirs returns, and of those the constructors and the
 * methods that they name. A compatible change only adds facts.
 */
final class PublicApi {
  private static final Pattern CLASS = Pattern.compile("\\b([A-Z]\\w+)");
  private static final Pattern CONSTRUCTOR = Pattern.compile("\\bnew (\\w+)");

  /** A name after a dot or before a bracket, or one in camel case that stands alone. */
  private static final Pattern METHOD =
      Pattern.compile("((?<=\\.)[a-z]\\w*(?=\\(|$)|^[a-z]\\w*(?=\\()|^[a-z]+[A-Z]\\w*$)");

  private final Set<String> classes;
  private final Set<String> constructors;
  private final Set<String> methods;
  private final Set<Class<?>> described = new HashSet<>();
  private final SortedSet<String> facts = new TreeSet<>();

  private PublicApi(List<String> code) {
    this.classes = names(CLASS, code);
    this.constructors = names(CONSTRUCTOR, code);
    this.methods = names(METHOD, code);
  }

  /** Takes the code that the docs show. */
  static SortedSet<String> facts(List<String> code) {
    PublicApi api = new PublicApi(code);
    new ClassFileImporter()
        .importUrl(Type.class.getProtectionDomain().getCodeSource().getLocation()).stream()
            .filter(type -> api.classes.contains(type.getSimpleName()) && type.isTopLevelClass())
            .map(JavaClass::reflect)
            .forEach(api::describe);
    return api.facts;
  }

  private void describe(Class<?> type) {
    if (!isOurs(type) || !Modifier.isPublic(type.getModifiers()) || !described.add(type)) {
      return;
    }
    add(type, type.isInterface() ? "is an interface" : "is a class");
    TypeToken.of(type).getTypes().rawTypes().stream()
        .filter(above -> above != type && above != Object.class)
        .filter(
            above ->
                classes.contains(above.getSimpleName())
                    || above == AutoCloseable.class
                    || above == RuntimeException.class)
        .forEach(above -> add(type, "is a " + above.getName()));
    if (constructors.contains(type.getSimpleName())) {
      Stream.of(type.getConstructors()).forEach(each -> add(type, "has new" + parameters(each)));
    }
    Stream.of(type.getMethods())
        .filter(method -> isOurs(method.getDeclaringClass()) && !method.isSynthetic())
        .filter(method -> methods.contains(method.getName()))
        .forEach(method -> describe(type, method));
  }

  /** Every object has toString, whether or not it declares it. */
  private void describe(Class<?> type, Method method) {
    if (method.getName().equals("toString")) {
      return;
    }
    String kind = Modifier.isStatic(method.getModifiers()) ? "has static " : "has ";
    String result = method.getGenericReturnType().getTypeName();
    add(type, kind + method.getName() + parameters(method) + ": " + result);
    describe(method.getReturnType());
    if (method.getGenericReturnType() instanceof ParameterizedType container) {
      Stream.of(container.getActualTypeArguments())
          .forEach(each -> describe(TypeToken.of(each).getRawType()));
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
    List<String> thrown =
        Stream.of(member.getExceptionTypes()).map(Class::getName).sorted().toList();
    return thrown.isEmpty() ? list : list + " throws " + thrown;
  }

  private static Set<String> names(Pattern pattern, List<String> code) {
    return code.stream()
        .flatMap(text -> pattern.matcher(text).results())
        .map(match -> match.group(1))
        .collect(toSet());
  }

  /** The engine packages are what the adapters share, and are promised to no one. */
  private static boolean isOurs(Class<?> type) {
    return type.getName().startsWith("dev.icebergudf.")
        && !type.getName().startsWith("dev.icebergudf.engine.");
  }
}
