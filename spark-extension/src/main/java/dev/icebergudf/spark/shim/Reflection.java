package dev.icebergudf.spark.shim;

import dev.icebergudf.spark.catalyst.SparkErrors;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.spark.sql.catalyst.parser.ParserInterface;
import org.apache.spark.sql.catalyst.trees.TreeNode;
import org.apache.spark.sql.execution.SparkSqlAstBuilder;

/** Every use of reflection on Spark. The shims that call these say why each is needed. */
final class Reflection {
  private Reflection() {}

  /** Calls a public method whose arguments are strings, and throws whatever that throws. */
  static Object call(Class<?> type, Object target, String method, String... arguments) {
    Class<?>[] types = new Class<?>[arguments.length];
    Arrays.fill(types, String.class);
    return call(type, target, method, types, arguments);
  }

  /** Calls a public method whose parameters have these types, and throws whatever that throws. */
  static Object call(
      Class<?> type, Object target, String method, Class<?>[] types, Object[] arguments) {
    try {
      return type.getMethod(method, types).invoke(target, arguments);
    } catch (InvocationTargetException e) {
      throw SparkErrors.raise(Objects.requireNonNullElse(e.getCause(), e));
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("Cannot call " + type.getName() + "." + method, e);
    }
  }

  /** Makes a case class from some arguments, by position, and the defaults of the others. */
  static <T> T create(Class<T> type, Map<Integer, Object> given) {
    Constructor<?> constructor =
        Collections.max(
            List.of(type.getConstructors()), Comparator.comparing(Constructor::getParameterCount));
    Object[] arguments = new Object[constructor.getParameterCount()];
    try {
      for (int i = 0; i < arguments.length; i++) {
        arguments[i] =
            given.containsKey(i)
                ? given.get(i)
                : type.getMethod("apply$default$" + (i + 1)).invoke(null);
      }
      return type.cast(constructor.newInstance(arguments));
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("Cannot create a " + type.getName(), e);
    }
  }

  /** A copy of a node with one argument of its constructor replaced. */
  static <T extends TreeNode<T>> T copyWith(T node, int position, Object argument) {
    Object[] arguments = new Object[node.productArity()];
    Arrays.setAll(arguments, i -> i == position ? argument : node.productElement(i));
    return node.makeCopy(arguments);
  }

  /** Sets a private field that a class declares. */
  static <T> void setField(Class<T> type, T target, String name, Object value) {
    try {
      Field field = type.getDeclaredField(name);
      field.setAccessible(true);
      field.set(target, value);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("Cannot set " + type.getName() + "." + name, e);
    }
  }

  /** Sets the tree builder of the Spark parser that a chain of delegating parsers ends in. */
  static void replaceAstBuilder(Object parser, SparkSqlAstBuilder builder) {
    try {
      for (Class<?> type = parser.getClass(); type != null; type = type.getSuperclass()) {
        for (Field field : type.getDeclaredFields()) {
          boolean isBuilder = field.getType() == SparkSqlAstBuilder.class;
          if (Modifier.isStatic(field.getModifiers())
              || !(isBuilder || ParserInterface.class.isAssignableFrom(field.getType()))) {
            continue;
          }
          field.setAccessible(true);
          Object value = field.get(parser);
          if (value instanceof ParserInterface) {
            replaceAstBuilder(value, builder);
          } else if (value != null && value.getClass() == SparkSqlAstBuilder.class) {
            field.set(parser, builder);
          }
        }
      }
    } catch (IllegalAccessException e) {
      throw new LinkageError("Cannot extend " + parser.getClass().getName(), e);
    }
  }
}
