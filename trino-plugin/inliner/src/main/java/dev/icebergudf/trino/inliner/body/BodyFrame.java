package dev.icebergudf.trino.inliner.body;

import dev.icebergudf.trino.inliner.bridge.Caller;
import dev.icebergudf.trino.inliner.contract.Callee;
import io.trino.Session;
import io.trino.spi.connector.CatalogSchemaName;
import io.trino.spi.function.CatalogSchemaFunctionName;
import io.trino.sql.tree.QualifiedName;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The body that this thread is analyzing.
 *
 * @param caller the caller's identity and rights, in a session that starts from the function's
 *     namespace
 * @param chain the connector's record of this overload and those that called it
 * @param parameters a table function's arguments; a scalar has none until it is planned
 */
public record BodyFrame(Callee callee, Caller caller, Object chain, ParameterValues parameters) {
  private static final ScopedValue<BodyFrame> CURRENT = ScopedValue.newInstance();

  /** Runs the analysis of a body. Whatever fails in it is reported as a failure of the callee. */
  public static <T> T enter(
      Caller caller, Callee callee, ParameterValues parameters, Function<BodyFrame, T> analysis) {
    BodyFrame outer = current();
    Object chain = callee.enter(outer == null ? null : outer.chain());
    Session session =
        caller
            .session()
            .createViewSession(
                callee.tableCatalog(),
                callee.tableCatalog().map(catalog -> callee.schema().getSchemaName()),
                caller.session().getIdentity(),
                List.of(callee.schema()));
    Caller inBody = new Caller(caller.plannerContext(), session, caller.accessControl());
    BodyFrame frame = new BodyFrame(callee, inBody, chain, parameters);
    try {
      return ScopedValue.where(CURRENT, frame).call(() -> analysis.apply(frame));
    } catch (RuntimeException e) {
      throw callee.failure(e);
    }
  }

  public static @Nullable BodyFrame current() {
    return CURRENT.isBound() ? CURRENT.get() : null;
  }

  /** The frame whose body a session belongs to. A view that a body reads has its own session. */
  public static @Nullable BodyFrame of(Session session) {
    BodyFrame frame = current();
    return frame != null && frame.caller().session() == session ? frame : null;
  }

  /** Where a name in this body leads, or null if Trino's own answer is right. */
  public @Nullable List<CatalogSchemaFunctionName> functionPath(QualifiedName name) {
    List<String> parts = name.getParts();
    if (parts.size() == 1 || (parts.size() == 3 && isCatalog(parts.getFirst()))) {
      return null;
    }
    CatalogSchemaName home = callee.schema();
    String namespace = String.join(".", parts.subList(0, parts.size() - 1));
    return List.of(
        new CatalogSchemaFunctionName(home.getCatalogName(), namespace, parts.getLast()));
  }

  private boolean isCatalog(String name) {
    return caller.metadata().getCatalogHandle(caller.session(), name).isPresent();
  }
}
