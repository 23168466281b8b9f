package dev.icebergudf.spark.shim;

import com.google.common.base.Ascii;
import com.google.common.collect.Lists;
import dev.icebergudf.spark.catalyst.Scala;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.FunctionIdentifier;
import org.apache.spark.sql.catalyst.analysis.AnalysisContext;
import org.apache.spark.sql.catalyst.analysis.FunctionRegistry;
import org.apache.spark.sql.catalyst.analysis.UnresolvedFunction;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.ExpressionInfo;
import org.apache.spark.sql.connector.catalog.CatalogManager;
import org.apache.spark.sql.connector.catalog.CatalogPlugin;
import org.apache.spark.sql.internal.SQLConf;
import scala.Option;
import scala.collection.immutable.Seq;

/** What differs between releases in how a session finds catalogs, functions and views. */
public final class SessionShim {
  private static final Set<List<String>> SPARK_NAMESPACES =
      Set.of(
          List.of("builtin"),
          List.of("session"),
          List.of("system", "builtin"),
          List.of("system", "session"));

  private SessionShim() {}

  public static CatalogPlugin catalog(SparkSession session, String name) {
    return (CatalogPlugin) askCatalogManager(session, "catalog", name);
  }

  /** The current catalog's name, followed by the levels of the current namespace. */
  public static List<String> currentNamespace(SparkSession session) {
    CatalogPlugin catalog = (CatalogPlugin) askCatalogManager(session, "currentCatalog");
    String[] namespace = (String[]) askCatalogManager(session, "currentNamespace");
    return Lists.asList(catalog.name(), namespace);
  }

  /**
   * The entries of the SQL path, each a catalog and a namespace, if the session has paths on. In a
   * view, Spark gives the path that the view was made with.
   */
  @SuppressWarnings("unchecked")
  public static Optional<List<List<String>>> path(SparkSession session) {
    if (SparkVersion.isBefore42()
        || !Boolean.parseBoolean(SQLConf.get().getConfString("spark.sql.path.enabled").strip())) {
      return Optional.empty();
    }
    AnalysisContext context = AnalysisContext.get();
    Object ofView = Reflection.call(AnalysisContext.class, context, "resolutionPathEntries");
    Object entries =
        Reflection.call(
            CatalogManager.class,
            session.sessionState().catalogManager(),
            "resolutionPathEntriesForAnalysis",
            new Class<?>[] {Option.class, Seq.class},
            new Object[] {ofView, context.catalogAndNamespace()});
    return Optional.of(Scala.list((Seq<Seq<String>>) entries).stream().map(Scala::list).toList());
  }

  /**
   * {@code CatalogManager} is a class until 4.1 and an interface after, so no call links to both.
   */
  private static Object askCatalogManager(SparkSession session, String method, String... names) {
    return Reflection.call(
        CatalogManager.class, session.sessionState().catalogManager(), method, names);
  }

  /** From Spark 4.2, built-in and temporary functions have namespaces of their own. */
  public static boolean isSparksOwnNamespace(List<String> namespace) {
    return !SparkVersion.isBefore42()
        && SPARK_NAMESPACES.contains(Lists.transform(namespace, Ascii::toLowerCase));
  }

  /**
   * Before Spark 4.2, the error is that a catalog has no table functions, except in Spark's own.
   */
  public static boolean namesMissingTableFunctionsIn(String catalog) {
    return !SparkVersion.isBefore42() || catalog.equals("spark_catalog");
  }

  /** Before Spark 4.2, Iceberg expands its views itself, in the scope of their reader. */
  public static boolean icebergExpandsItsViews() {
    return SparkVersion.isBefore42();
  }

  /**
   * A call that reaches the built-in function of its name. Before Spark 4.2, a temporary function
   * overwrites the built-in in the session, even for views, so the original gets another name.
   */
  public static Expression unshadow(UnresolvedFunction call, SparkSession session) {
    if (!SparkVersion.isBefore42() || call.nameParts().size() > 1) {
      return call;
    }
    FunctionIdentifier name = FunctionIdentifier.apply(call.nameParts().head());
    Option<ExpressionInfo> builtIn = FunctionRegistry.builtin().lookupFunction(name);
    if (builtIn.isEmpty()
        || builtIn.equals(session.sessionState().functionRegistry().lookupFunction(name))) {
      return call;
    }
    return LineShim.callBuiltInAs("built-in " + name.funcName(), call, session);
  }
}
