package dev.icebergudf.trino.shim;

import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Throwables;
import io.trino.spi.Plugin;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Public members of the SPI, by name. One that is required and missing is a linkage error. */
final class SpiMembers {
  private static final String SPI = Plugin.class.getPackageName() + ".";

  private SpiMembers() {}

  /** Takes a name below the SPI's package. */
  static Optional<Class<?>> findClass(String name) {
    try {
      return Optional.of(Class.forName(SPI + name, false, Plugin.class.getClassLoader()));
    } catch (ClassNotFoundException e) {
      return Optional.empty();
    }
  }

  static Class<?> type(String name) {
    return findClass(name).orElseThrow(() -> missing(SPI + name));
  }

  static Optional<Method> findMethod(Class<?> owner, String name, Class<?>... parameters) {
    try {
      return Optional.of(owner.getMethod(name, parameters));
    } catch (NoSuchMethodException e) {
      return Optional.empty();
    }
  }

  static Method method(Class<?> owner, String name, Class<?>... parameters) {
    return findMethod(owner, name, parameters)
        .orElseThrow(() -> missing(owner.getName() + "." + name));
  }

  static Constructor<?> constructor(Class<?> owner, Class<?>... parameters) {
    try {
      return owner.getConstructor(parameters);
    } catch (NoSuchMethodException e) {
      throw missing(owner.getName() + ".<init>");
    }
  }

  /** Throws whatever the method throws. The target of a static method is null. */
  static Object call(Method method, @Nullable Object target, Object... arguments) {
    try {
      return method.invoke(target, arguments);
    } catch (ReflectiveOperationException e) {
      throw rethrow(e);
    }
  }

  static Object create(Constructor<?> constructor, Object... arguments) {
    try {
      return constructor.newInstance(arguments);
    } catch (ReflectiveOperationException e) {
      throw rethrow(e);
    }
  }

  private static LinkageError rethrow(ReflectiveOperationException failure) {
    Throwables.throwIfUnchecked(requireNonNullElse(failure.getCause(), failure));
    return new LinkageError("Cannot call Trino's SPI: " + failure, failure);
  }

  private static LinkageError missing(String member) {
    return new LinkageError("Trino is not as the plugin expects: it lacks " + member);
  }
}
