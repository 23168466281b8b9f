package dev.icebergudf.trino.inliner.internals;

import static dev.icebergudf.trino.inliner.internals.Members.field;
import static dev.icebergudf.trino.inliner.internals.Members.get;
import static dev.icebergudf.trino.inliner.internals.Members.invoke;
import static dev.icebergudf.trino.inliner.internals.Members.method;

import io.trino.Session;
import io.trino.metadata.Metadata;
import io.trino.security.AccessControl;
import io.trino.spi.connector.CatalogSchemaName;
import io.trino.spi.function.FunctionMetadata;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.Collection;

/** The visitor with which Trino rewrites SHOW statements into queries. */
public record ShowQueriesAccess(Object target) {
  private static final Method LIST =
      method(Internals.SHOW_VISITOR, "listFunctions", CatalogSchemaName.class);

  private static final Field SESSION = field(Internals.SHOW_VISITOR, "session");
  private static final Field REWRITE = field(Internals.SHOW_VISITOR, "this$0");
  private static final Field METADATA = field(REWRITE.getType(), "metadata");
  private static final Field ACCESS_CONTROL = field(REWRITE.getType(), "accessControl");

  public Session session() {
    return get(SESSION, target);
  }

  public Metadata metadata() {
    return get(METADATA, get(REWRITE, target));
  }

  public AccessControl accessControl() {
    return get(ACCESS_CONTROL, get(REWRITE, target));
  }

  /** The functions of a schema that access control lets the user see. */
  @SuppressWarnings("unchecked")
  public Collection<FunctionMetadata> listFunctions(CatalogSchemaName schema) {
    return (Collection<FunctionMetadata>) invoke(LIST, target, schema);
  }
}
