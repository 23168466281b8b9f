package dev.icebergudf.trino.inliner.internals;

import io.trino.Session;
import io.trino.execution.warnings.WarningCollector;
import io.trino.security.AccessControl;
import io.trino.sql.PlannerContext;

/** What both of Trino's analyzers know of the one whose SQL they analyze. */
public interface AnalyzerAccess {
  PlannerContext plannerContext();

  Session session();

  AccessControl accessControl();

  WarningCollector warnings();
}
