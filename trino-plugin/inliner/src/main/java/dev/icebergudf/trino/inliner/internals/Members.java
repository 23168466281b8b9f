package dev.icebergudf.trino.inliner.internals;

import com.google.common.base.Throwables;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;

/** Looks up and uses members that are not public. A failure says that Trino is not as expected. */
final class Members {
  private Members() {}

  /** A class below {@code io.trino.sql}. */
  static Class<?> type(String name) {
    return reflect(() -> Class.forName("io.trino.sql." + name));
  }

  static Field field(Class<?> owner, String name) {
    return open(() -> owner.getDeclaredField(name));
  }

  static Method method(Class<?> owner, String name, Class<?>... parameters) {
    return open(() -> owner.getDeclaredMethod(name, parameters));
  }

  static Constructor<?> constructor(Class<?> owner, Class<?>... parameters) {
    return open(() -> owner.getDeclaredConstructor(parameters));
  }

  @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"})
  static <T> T get(Field field, Object target) {
    return (T) reflect(() -> field.get(target));
  }

  static Object invoke(Method method, Object target, Object... arguments) {
    return reflect(() -> method.invoke(target, arguments));
  }

  static Object instantiate(Constructor<?> constructor, Object... arguments) {
    return reflect(() -> constructor.newInstance(arguments));
  }

  static void initialize(Class<?> type) {
    reflect(() -> MethodHandles.lookup().ensureInitialized(type));
  }

  private static <T extends AccessibleObject> T open(Reflective<T> lookup) {
    T member = reflect(lookup);
    member.setAccessible(true);
    return member;
  }

  private static <T> T reflect(Reflective<T> action) {
    try {
      return action.run();
    } catch (InvocationTargetException e) {
      Throwables.throwIfUnchecked(e.getTargetException());
      throw new IllegalStateException(e);
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException("Trino is not as the inliner expects: " + e, e);
    }
  }

  private interface Reflective<T> {
    T run() throws ReflectiveOperationException;
  }
}
