package dev.icebergudf.trino.inliner.bridge;

import dev.icebergudf.trino.inliner.internals.AnalyzerAccess;
import dev.icebergudf.trino.inliner.internals.RoutineManagerAccess;
import dev.icebergudf.trino.inliner.shim.TrinoRelease;
import io.trino.Session;
import io.trino.execution.warnings.WarningCollector;
import io.trino.metadata.Metadata;
import io.trino.security.AccessControl;
import io.trino.spi.type.Type;
import io.trino.sql.PlannerContext;

/** Who makes a call: the query's user, or the owner of the view or row filter that holds it. */
public record Caller(
    PlannerContext plannerContext,
    Session session,
    AccessControl accessControl,
    WarningCollector warnings)
    implements AnalyzerAccess {
  public static Caller of(AnalyzerAccess analyzer) {
    return new Caller(
        analyzer.plannerContext(),
        analyzer.session(),
        analyzer.accessControl(),
        analyzer.warnings());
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
