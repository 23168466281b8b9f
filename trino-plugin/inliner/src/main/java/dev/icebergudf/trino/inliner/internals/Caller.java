package dev.icebergudf.trino.inliner.internals;

import static dev.icebergudf.trino.inliner.internals.Members.field;
import static dev.icebergudf.trino.inliner.internals.Members.get;

import dev.icebergudf.trino.inliner.shim.TrinoRelease;
import io.trino.Session;
import io.trino.execution.warnings.DefaultWarningCollector;
import io.trino.execution.warnings.WarningCollector;
import io.trino.execution.warnings.WarningCollectorConfig;
import io.trino.metadata.Metadata;
import io.trino.security.AccessControl;
import io.trino.spi.type.Type;
import io.trino.sql.PlannerContext;
import java.lang.reflect.Field;
import java.util.function.Function;

/** Who makes a call: the query's user, or the owner of the view or row filter that holds it. */
public record Caller(
    PlannerContext plannerContext,
    Session session,
    AccessControl accessControl,
    WarningCollector warnings) {
  /** Finds the fields in which each of Trino's analyzers has its caller. */
  static Function<Object, Caller> readerOf(Class<?> analyzer) {
    Field context = field(analyzer, "plannerContext");
    Field session = field(analyzer, "session");
    Field rights = field(analyzer, "accessControl");
    Field warnings = field(analyzer, "warningCollector");
    return each ->
        new Caller(get(context, each), get(session, each), get(rights, each), get(warnings, each));
  }

  /** The same caller, with a new collector for its warnings. */
  public Caller withOwnWarnings() {
    return new Caller(
        plannerContext,
        session,
        accessControl,
        new DefaultWarningCollector(new WarningCollectorConfig()));
  }

  public Metadata metadata() {
    return plannerContext.getMetadata();
  }

  /** What values are computed in. Even inside a view, {@code current_user} is the query's user. */
  public Session querySession() {
    return new RoutineManagerAccess(plannerContext.getLanguageFunctionManager())
        .querySession(session);
  }

  public boolean canCoerce(Type from, Type to) {
    return TrinoRelease.canCoerce(plannerContext, from, to);
  }
}
