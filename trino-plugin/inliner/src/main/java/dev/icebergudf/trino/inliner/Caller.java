package dev.icebergudf.trino.inliner;

import io.trino.Session;
import io.trino.metadata.Metadata;
import io.trino.metadata.QualifiedObjectName;
import io.trino.security.AccessControl;
import io.trino.security.SecurityContext;
import io.trino.spi.function.CatalogSchemaFunctionName;
import io.trino.spi.type.Type;
import io.trino.sql.PlannerContext;
import io.trino.type.TypeCoercion;

/** Who makes a call: the query's user, or the owner of the view or row filter that holds it. */
record Caller(PlannerContext plannerContext, Session session, AccessControl accessControl) {
  Metadata metadata() {
    return plannerContext.getMetadata();
  }

  /** What values are computed in. Even inside a view, {@code current_user} is the query's user. */
  Session querySession() {
    return Internals.querySession(plannerContext.getLanguageFunctionManager(), session);
  }

  boolean canExecute(CatalogSchemaFunctionName name) {
    return accessControl.canExecuteFunction(
        SecurityContext.of(session),
        new QualifiedObjectName(name.catalogName(), name.schemaName(), name.functionName()));
  }

  boolean canCoerce(Type from, Type to) {
    return new TypeCoercion(
            plannerContext.getTypeManager()::getType,
            plannerContext.isLegacyVarcharToCharCoercion())
        .canCoerce(from, to);
  }
}
