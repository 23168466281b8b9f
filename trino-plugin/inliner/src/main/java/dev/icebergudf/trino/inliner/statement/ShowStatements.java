package dev.icebergudf.trino.inliner.statement;

import dev.icebergudf.trino.inliner.bridge.FunctionCatalogs;
import dev.icebergudf.trino.inliner.internals.ShowQueriesAccess;
import io.trino.metadata.QualifiedObjectName;
import io.trino.spi.connector.CatalogSchemaName;
import io.trino.spi.function.FunctionMetadata;
import io.trino.spi.security.AccessDeniedException;
import io.trino.sql.tree.QualifiedName;
import io.trino.sql.tree.ShowCreate;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;

/** Lets SHOW FUNCTIONS and SHOW CREATE FUNCTION take the table catalog's name, as a call does. */
public record ShowStatements(ShowQueriesAccess visitor) {
  /** A schema's own functions, and those of the function catalogs that the user may list. */
  public Collection<FunctionMetadata> listFunctions(
      CatalogSchemaName schema, Collection<FunctionMetadata> own) {
    List<FunctionMetadata> all = new ArrayList<>(own);
    for (CatalogSchemaName functions : FunctionCatalogs.beside(schema)) {
      if (canList(functions)) {
        all.addAll(visitor.listFunctions(functions));
      }
    }
    return all;
  }

  /** The same statement with the function catalog's name, if that is where the function is. */
  public ShowCreate inFunctionCatalog(ShowCreate statement) {
    List<String> parts = new ArrayList<>(statement.getName().getParts());
    if (parts.size() == 2) {
      visitor.session().getCatalog().ifPresent(parts::addFirst);
    }
    if (statement.getType() != ShowCreate.Type.FUNCTION || parts.size() != 3) {
      return statement;
    }
    CatalogSchemaName tables = new CatalogSchemaName(parts.get(0), parts.get(1));
    List<CatalogSchemaName> schemas = FunctionCatalogs.beside(tables);
    if (schemas.isEmpty()
        || !visitor
            .metadata()
            .getLanguageFunctions(visitor.session(), nameIn(tables, parts.getLast()))
            .isEmpty()) {
      return statement;
    }
    for (CatalogSchemaName schema : schemas) {
      QualifiedObjectName name = nameIn(schema, parts.getLast());
      visitor
          .accessControl()
          .checkCanShowCreateFunction(visitor.session().toSecurityContext(), name);
      if (!visitor.metadata().getLanguageFunctions(visitor.session(), name).isEmpty()) {
        return new ShowCreate(
            statement.getLocation().orElseThrow(),
            statement.getType(),
            QualifiedName.of(name.catalogName(), name.schemaName(), name.objectName()));
      }
    }
    return statement;
  }

  private boolean canList(CatalogSchemaName schema) {
    try {
      visitor.accessControl().checkCanShowFunctions(visitor.session().toSecurityContext(), schema);
      return true;
    } catch (AccessDeniedException e) {
      return false;
    }
  }

  private static QualifiedObjectName nameIn(CatalogSchemaName schema, String function) {
    return new QualifiedObjectName(schema.getCatalogName(), schema.getSchemaName(), function);
  }
}
