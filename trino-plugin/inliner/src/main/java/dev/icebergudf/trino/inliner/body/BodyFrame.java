package dev.icebergudf.trino.inliner.body;

import dev.icebergudf.trino.inliner.contract.Callee;
import dev.icebergudf.trino.inliner.contract.Expansion;
import dev.icebergudf.trino.inliner.internals.Caller;
import io.trino.Session;
import io.trino.execution.warnings.WarningCollector;
import io.trino.spi.connector.CatalogSchemaName;
import io.trino.spi.function.CatalogSchemaFunctionName;
import io.trino.sql.tree.QualifiedName;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The body that this thread is analyzing.
 *
 * @param caller the caller's identity and rights, in a session that starts from the function's
 *     namespace
 * @param isShared whether this is a scalar's body that is analyzed alone, once for all its calls
 */
public record BodyFrame(
    Callee callee, Caller caller, Expansion expansion, Parameters parameters, boolean isShared) {
  /** A scoped value would do, once no supported Trino runs on Java 24. */
  private static final ThreadLocal<@Nullable BodyFrame> CURRENT = new ThreadLocal<>();

  /** Takes a call's place in the chain of the bodies that are being analyzed. */
  public static Expansion expansionOf(Callee callee) {
    BodyFrame outer = current();
    return outer == null ? callee.expand() : outer.expansion().enter(callee.id());
  }

  public static BodyFrame shared(Caller caller, Callee callee, Expansion expansion) {
    return new BodyFrame(
        callee, inBody(caller, callee), expansion, new Parameters(callee, List.of()), true);
  }

  public static BodyFrame forCall(
      Caller caller, Callee callee, Expansion expansion, List<ParameterSlot> slots) {
    return new BodyFrame(
        callee, inBody(caller, callee), expansion, new Parameters(callee, slots), false);
  }

  public static @Nullable BodyFrame current() {
    return CURRENT.get();
  }

  /** The frame whose body a session belongs to. A view that a body reads has its own session. */
  public static @Nullable BodyFrame of(Session session) {
    BodyFrame frame = current();
    return frame != null && frame.caller().session() == session ? frame : null;
  }

  /** Runs the analysis of the body. Whatever fails in it is reported as a failure of the callee. */
  public <T> T run(Supplier<T> analysis) {
    expansion.spendBody();
    BodyFrame outer = current();
    CURRENT.set(this);
    try {
      return analysis.get();
    } catch (RuntimeException e) {
      throw expansion.failure(e);
    } finally {
      CURRENT.set(outer);
    }
  }

  /** Where a name in this body leads, or null if Trino's own answer is right. */
  public @Nullable List<CatalogSchemaFunctionName> functionPath(QualifiedName name) {
    List<String> parts = name.getParts();
    if (parts.size() == 1 || (parts.size() == 3 && isCatalog(parts.getFirst()))) {
      return null;
    }
    String namespace = String.join(".", parts.subList(0, parts.size() - 1));
    return List.of(
        new CatalogSchemaFunctionName(
            callee.schema().getCatalogName(), namespace, parts.getLast()));
  }

  private boolean isCatalog(String name) {
    return callee.tableCatalog().filter(name::equals).isPresent()
        || caller.metadata().getCatalogHandle(caller.session(), name).isPresent();
  }

  /** A warning may quote the body, so those of a secure one are dropped. */
  private static Caller inBody(Caller caller, Callee callee) {
    CatalogSchemaName home = callee.schema();
    Optional<String> tables = callee.tableCatalog();
    Session session =
        caller
            .session()
            .createViewSession(
                tables,
                tables.map(catalog -> home.getSchemaName()),
                caller.session().getIdentity(),
                List.of(home));
    return new Caller(
        caller.plannerContext(),
        session,
        caller.accessControl(),
        callee.isSecure() ? WarningCollector.NOOP : caller.warnings());
  }
}
