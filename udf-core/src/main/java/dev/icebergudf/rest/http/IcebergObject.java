package dev.icebergudf.rest.http;

import com.google.common.base.Throwables;
import com.google.common.reflect.TypeToken;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An object or a class of the engine's own Iceberg libraries, whose methods are called by name.
 * This is the library's one use of reflection: a user's plug-in implements the interfaces of that
 * copy of Iceberg, which is relocated away from ours in Spark, and in another class loader in
 * Trino. An argument that is an {@code IcebergObject} is passed as what it holds.
 */
public final class IcebergObject {
  private final ClassLoader loader;
  private final Class<?> type;
  private final @Nullable Object value;

  private IcebergObject(ClassLoader loader, Class<?> type, @Nullable Object value) {
    this.loader = loader;
    this.type = type;
    this.value = value;
  }

  /** A class's full name. It is put together here, so that shading does not relocate it. */
  public static String className(String belowIceberg) {
    return String.join(".", "org.apache", "iceberg", belowIceberg);
  }

  /**
   * Makes an instance of the class that a setting names.
   *
   * @param contract the interface of Iceberg's that it must implement
   * @param constructor makes the instance from the class
   * @throws IllegalArgumentException naming the setting, if that cannot be done
   */
  public static IcebergObject create(
      String setting,
      String name,
      String contract,
      ClassLoader libraries,
      UnaryOperator<IcebergObject> constructor) {
    String problem;
    try {
      Class<?> type = Class.forName(name, false, libraries);
      if (supertypes(type).anyMatch(each -> each.getName().equals(className(contract)))) {
        return constructor.apply(new IcebergObject(type.getClassLoader(), type, null));
      }
      problem = "it does not implement " + className(contract);
    } catch (ClassNotFoundException e) {
      problem = "no such class is among the engine's libraries";
    } catch (LinkageError | RuntimeException e) {
      problem = Throwables.getRootCause(e).toString();
    }
    throw new IllegalArgumentException(
        "Cannot load %s for %s: %s".formatted(name, setting, problem));
  }

  /** A class of the same copy of Iceberg, such as {@code rest.HTTPClient}. */
  public IcebergObject icebergClass(String belowIceberg) {
    try {
      return new IcebergObject(loader, Class.forName(className(belowIceberg), false, loader), null);
    } catch (ClassNotFoundException e) {
      throw new IllegalStateException("The engine's Iceberg has no " + belowIceberg, e);
    }
  }

  public boolean hasConstructor(int parameters) {
    return Stream.of(type.getConstructors())
        .anyMatch(each -> each.getParameterCount() == parameters);
  }

  public IcebergObject construct(Object... arguments) {
    Object[] values = unwrap(arguments);
    Constructor<?> constructor =
        Stream.of(type.getConstructors())
            .filter(each -> takes(each.getParameterTypes(), values))
            .findFirst()
            .orElseThrow(() -> lacks("public constructor of " + values.length + " parameters"));
    return run(() -> constructor.newInstance(values));
  }

  public IcebergObject constant(String name) {
    return run(() -> type.getField(name).get(null));
  }

  /** Calls a method that a public class or interface declares. What it throws is thrown here. */
  public IcebergObject call(String name, Object... arguments) {
    Object[] values = unwrap(arguments);
    Method method =
        supertypes(type)
            .filter(each -> Modifier.isPublic(each.getModifiers()))
            .flatMap(each -> Stream.of(each.getMethods()))
            .filter(each -> each.getName().equals(name) && takes(each.getParameterTypes(), values))
            .min(Comparator.comparing(each -> !each.getDeclaringClass().isInterface()))
            .orElseThrow(() -> lacks("method " + name));
    return run(() -> method.invoke(value, values));
  }

  public <T> Optional<T> find(String getter, Class<T> result) {
    return Optional.ofNullable(result.cast(call(getter).value));
  }

  public <T> T get(String getter, Class<T> result) {
    return find(getter, result).orElseThrow(() -> lacks("value for " + getter));
  }

  /** The elements of a collection. */
  public List<IcebergObject> elements() {
    return ((Collection<?>) Objects.requireNonNull(value))
        .stream().map(each -> new IcebergObject(loader, each.getClass(), each)).toList();
  }

  private interface Reflection {
    @Nullable Object run() throws ReflectiveOperationException;
  }

  /** Cloud SDKs find their own parts through the thread's class loader. */
  private IcebergObject run(Reflection reflection) {
    Thread thread = Thread.currentThread();
    ClassLoader before = thread.getContextClassLoader();
    thread.setContextClassLoader(loader);
    try {
      Object result = reflection.run();
      return new IcebergObject(loader, result == null ? Void.class : result.getClass(), result);
    } catch (InvocationTargetException e) {
      Throwable cause = Objects.requireNonNull(e.getCause());
      Throwables.throwIfInstanceOf(cause, RuntimeException.class);
      throw new IllegalStateException(cause.toString(), cause);
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException(e.toString(), e);
    } finally {
      thread.setContextClassLoader(before);
    }
  }

  private static Stream<Class<?>> supertypes(Class<?> type) {
    return TypeToken.of(type).getTypes().rawTypes().stream().map(each -> each);
  }

  private static Object[] unwrap(Object[] arguments) {
    return Stream.of(arguments)
        .map(each -> each instanceof IcebergObject held ? held.value : each)
        .toArray();
  }

  private static boolean takes(Class<?>[] parameters, Object[] values) {
    return parameters.length == values.length
        && IntStream.range(0, values.length).allMatch(i -> parameters[i].isInstance(values[i]));
  }

  private IllegalStateException lacks(String what) {
    return new IllegalStateException(type.getName() + " has no " + what);
  }
}
