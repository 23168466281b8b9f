package dev.icebergudf.spark.catalog;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Lists;
import dev.icebergudf.metadata.FunctionType;
import dev.icebergudf.spark.catalyst.Scala;
import dev.icebergudf.spark.shim.SessionShim;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.FunctionIdentifier;
import org.apache.spark.sql.catalyst.analysis.AnalysisContext;
import org.apache.spark.sql.catalyst.analysis.NoSuchViewException;
import org.apache.spark.sql.catalyst.catalog.SessionCatalog;
import org.apache.spark.sql.catalyst.trees.Origin;
import org.apache.spark.sql.catalyst.util.AttributeNameParser$;
import org.apache.spark.sql.connector.catalog.CatalogPlugin;
import org.apache.spark.sql.connector.catalog.TableCatalog;
import org.apache.spark.sql.connector.catalog.View;
import org.apache.spark.sql.connector.catalog.ViewCatalog;
import scala.Option;

/** Decides, with no request, whether a name could mean a catalog function, and which. */
public final class NameQualifier {
  private final SparkSession session;
  private final SessionCatalogs catalogs;

  public NameQualifier(SparkSession session) {
    this.session = session;
    this.catalogs = new SessionCatalogs(session);
  }

  /** Whether Spark has a built-in function of this name, or a temporary one that is in scope. */
  public boolean isBuiltInOrTemporary(List<String> name, FunctionType type) {
    if (name.size() > 1) {
      return SessionShim.isSparksOwnNamespace(name.subList(0, name.size() - 1));
    }
    SessionCatalog catalog = session.sessionState().catalog();
    return switch (type) {
      case UDF -> catalog.lookupBuiltinOrTempFunction(name.get(0)).isDefined();
      case UDTF -> catalog.lookupBuiltinOrTempTableFunction(name.get(0)).isDefined();
    };
  }

  /**
   * What a short name may mean on the SQL path, in order, up to the first entry in which Spark has
   * a function of its own by that name. It is empty where no path applies.
   */
  public Optional<Stream<QualifiedName>> alongPath(List<String> name, FunctionType... types) {
    if (name.size() > 1) {
      return Optional.empty();
    }
    return SessionShim.path(session)
        .map(
            path ->
                path.stream()
                    .map(entry -> withCanonicalCatalog(concat(entry, name)))
                    .map(QualifiedName::of)
                    .takeWhile(each -> Stream.of(types).noneMatch(type -> isSparks(each, type)))
                    .filter(each -> hasFunctions(each.catalog())));
  }

  private boolean isSparks(QualifiedName name, FunctionType type) {
    List<String> parts = name.parts();
    if (!SessionShim.isSparksOwnNamespace(parts.subList(0, parts.size() - 1))) {
      return catalogs.isCatalog(name.catalog()) && isInTableCatalog(name);
    }
    FunctionIdentifier registered =
        new FunctionIdentifier(
            parts.get(2), Option.apply(parts.get(1)), Option.apply(parts.get(0)));
    return switch (type) {
      case UDF -> session.sessionState().functionRegistry().functionExists(registered);
      case UDTF -> session.sessionState().tableFunctionRegistry().functionExists(registered);
    };
  }

  /** The full name, if it lies in a namespace of a catalog that has functions. */
  public Optional<QualifiedName> qualify(List<String> name, Origin origin) {
    List<String> parts =
        expand(name, () -> namespaceOfIcebergView(origin).orElseGet(this::namespace));
    return parts.size() > 2 && hasFunctions(parts.get(0))
        ? Optional.of(QualifiedName.of(parts))
        : Optional.empty();
  }

  /**
   * What a function's name means in a body or a view before any catalog that its first part names:
   * a namespace in the catalog of that body or view. So no new catalog can capture the name.
   */
  public Optional<QualifiedName> inOwnCatalog(List<String> name, Origin origin) {
    if (name.size() == 1 || !catalogs.isCatalog(name.get(0))) {
      return Optional.empty();
    }
    return namespaceOfIcebergView(origin)
        .or(NameQualifier::scope)
        .map(namespace -> namespace.get(0))
        .filter(own -> !own.equalsIgnoreCase(name.get(0)) && hasFunctions(own))
        .map(own -> QualifiedName.of(concat(List.of(own), name)));
  }

  /** The full name of a table that a body reads, which no new catalog can capture either. */
  public List<String> expandTableInBody(List<String> name) {
    String own = namespace().get(0);
    if (name.size() == 1 || own.equalsIgnoreCase(name.get(0)) || !catalogs.isCatalog(name.get(0))) {
      return expand(name);
    }
    List<String> inOwn = concat(List.of(own), name);
    return name.size() == 2 || isTableOrView(QualifiedName.of(inOwn)) ? inOwn : expand(name);
  }

  private boolean isTableOrView(QualifiedName name) {
    CatalogPlugin catalog = SessionShim.catalog(session, name.catalog());
    try {
      return (catalog instanceof TableCatalog tables && tables.tableExists(name.toSpark()))
          || (catalog instanceof ViewCatalog views && views.viewExists(name.toSpark()));
    } catch (Exception e) {
      return false; // Each catalog that has no nested namespaces refuses one in its own way.
    }
  }

  /** A namespace's name, which is never relative to the current one, after its catalog's. */
  public List<String> expandNamespace(List<String> name) {
    return !name.isEmpty() && catalogs.isCatalog(name.get(0))
        ? withCanonicalCatalog(name)
        : concat(namespace().subList(0, 1), name);
  }

  /** The name of a table or a function, after those of its catalog and its namespace. */
  private List<String> expand(List<String> name) {
    return expand(name, this::namespace);
  }

  private List<String> expand(List<String> name, Supplier<List<String>> namespace) {
    if (name.size() == 1) {
      return concat(namespace.get(), name);
    }
    return catalogs.isCatalog(name.get(0))
        ? withCanonicalCatalog(name)
        : concat(namespace.get().subList(0, 1), name);
  }

  /** The catalog and namespace of the view or the body being analyzed, or else the session's. */
  public List<String> namespace() {
    return scope().orElseGet(() -> SessionShim.currentNamespace(session));
  }

  private static Optional<List<String>> scope() {
    return Optional.of(Scala.list(AnalysisContext.get().catalogAndNamespace()))
        .filter(namespace -> !namespace.isEmpty());
  }

  public boolean hasFunctions(String catalog) {
    return catalogs.hasFunctions(catalog);
  }

  /** Whether the table catalog has this function, as Iceberg has {@code system.bucket}. */
  public boolean isInTableCatalog(QualifiedName name) {
    List<String> namespace = name.identifier().namespace();
    boolean isIceberg = catalogs.isIceberg(name.catalog());
    if (isIceberg && namespace.size() == 1 && namespace.get(0).equalsIgnoreCase("system")) {
      return isInPlugin(name);
    }
    if (name.catalog().equals(SessionCatalogs.SESSION_CATALOG)) {
      return namespace.size() == 1
          && session
              .sessionState()
              .catalog()
              .isPersistentFunction(
                  new FunctionIdentifier(name.identifier().name(), Option.apply(namespace.get(0))));
    }
    return !isIceberg && isInPlugin(name);
  }

  private boolean isInPlugin(QualifiedName name) {
    return SessionShim.catalog(session, name.catalog())
            instanceof org.apache.spark.sql.connector.catalog.FunctionCatalog plugin
        && plugin.functionExists(name.toSpark());
  }

  /**
   * Iceberg expands its views in the reader's scope, and qualifies only some of their function
   * names. For the others, the view's own namespace is found through the origin of the text.
   */
  private Optional<List<String>> namespaceOfIcebergView(Origin origin) {
    if (!SessionShim.icebergExpandsItsViews() || !origin.objectType().contains("VIEW")) {
      return Optional.empty();
    }
    scala.collection.Seq<String> name =
        AttributeNameParser$.MODULE$.parseAttributeName(origin.objectName().get());
    QualifiedName view = QualifiedName.of(expand(Scala.list(name)));
    if (!catalogs.isIceberg(view.catalog())
        || session.sessionState().catalog().isTempView(name.toList())
        || !(SessionShim.catalog(session, view.catalog()) instanceof ViewCatalog views)) {
      return Optional.empty();
    }
    try {
      View loaded = views.loadView(view.toSpark());
      return Optional.of(Lists.asList(loaded.currentCatalog(), loaded.currentNamespace()));
    } catch (NoSuchViewException e) {
      return Optional.empty(); // It is one of Spark's own views, which has a scope of its own.
    }
  }

  private static List<String> withCanonicalCatalog(List<String> name) {
    return name.get(0).equalsIgnoreCase(SessionCatalogs.SESSION_CATALOG)
        ? concat(List.of(SessionCatalogs.SESSION_CATALOG), name.subList(1, name.size()))
        : name;
  }

  private static List<String> concat(List<String> first, List<String> second) {
    return ImmutableList.<String>builder().addAll(first).addAll(second).build();
  }
}
