package dev.icebergudf.spark;

import com.google.common.base.Verify;
import com.google.common.collect.Lists;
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
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.TableIdentifier;
import org.apache.spark.sql.catalyst.analysis.Analyzer;
import org.apache.spark.sql.catalyst.catalog.CatalogStorageFormat;
import org.apache.spark.sql.catalyst.catalog.CatalogTable;
import org.apache.spark.sql.catalyst.catalog.CatalogTableType;
import org.apache.spark.sql.catalyst.parser.ParserInterface;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.rules.Rule;
import org.apache.spark.sql.catalyst.trees.Origin;
import org.apache.spark.sql.connector.catalog.CatalogManager;
import org.apache.spark.sql.connector.catalog.CatalogPlugin;
import org.apache.spark.sql.execution.SparkSqlAstBuilder;
import org.apache.spark.sql.types.StructType;
import scala.Option;

/** Every use of reflection on Spark, each with its reason. */
final class SparkInternals {
  private SparkInternals() {}

  /**
   * {@code CatalogManager} is a class until 4.1 and an interface after, so no call links to both.
   */
  static CatalogPlugin catalog(SparkSession session, String name) {
    return (CatalogPlugin) askCatalogManager(session, "catalog", name);
  }

  /** The current catalog's name, followed by the levels of the current namespace. */
  static List<String> currentNamespace(SparkSession session) {
    CatalogPlugin catalog = (CatalogPlugin) askCatalogManager(session, "currentCatalog");
    String[] namespace = (String[]) askCatalogManager(session, "currentNamespace");
    return Lists.asList(catalog.name(), namespace);
  }

  private static Object askCatalogManager(SparkSession session, String method, String... names) {
    Class<?>[] types = new Class<?>[names.length];
    Arrays.fill(types, String.class);
    try {
      return CatalogManager.class
          .getMethod(method, types)
          .invoke(session.sessionState().catalogManager(), (Object[]) names);
    } catch (InvocationTargetException e) {
      throw Errors.raise(Objects.requireNonNullElse(e.getCause(), e));
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("Cannot call CatalogManager." + method, e);
    }
  }

  /** A view of nothing. Spark opens a scope of names for a view's description and nothing else. */
  static CatalogTable viewIn(String catalog, List<String> namespace) {
    CatalogTable view =
        create(
            CatalogTable.class,
            Map.of(
                0, TableIdentifier.apply("function"),
                1, CatalogTableType.VIEW(),
                2, CatalogStorageFormat.empty(),
                3, new StructType(),
                11, CatalogTable.catalogAndNamespaceToProps(catalog, Trees.seq(namespace))));
    Verify.verify(view.viewCatalogAndNamespace().nonEmpty(), "CatalogTable has changed");
    return view;
  }

  /** The origin that makes Spark say whose text it quotes in an error. */
  static Origin originIn(String function) {
    return create(Origin.class, Map.of(5, Option.apply("FUNCTION"), 6, Option.apply(function)));
  }

  /** These case classes gain arguments from one release to the next, each with a default. */
  private static <T> T create(Class<T> type, Map<Integer, Object> given) {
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

  /** Before Spark 4.2, a session with Hive support leaves out the hint rules of extensions. */
  static void addHintRule(Analyzer analyzer, Rule<LogicalPlan> rule) {
    try {
      Field rules = Analyzer.class.getDeclaredField("hintResolutionRules");
      rules.setAccessible(true);
      rules.set(analyzer, analyzer.hintResolutionRules().appended(rule));
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("Cannot add a hint rule to " + analyzer.getClass().getName(), e);
    }
  }

  /**
   * Sets the tree builder of the Spark parser that a chain of delegating parsers ends in. Joining
   * the chain would not do: {@code ParserInterface} differs between releases, and Iceberg looks for
   * its own parser along it.
   */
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
