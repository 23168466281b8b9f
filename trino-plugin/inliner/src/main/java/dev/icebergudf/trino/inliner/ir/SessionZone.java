package dev.icebergudf.trino.inliner.ir;

import static io.airlift.slice.Slices.utf8Slice;
import static io.trino.spi.type.VarcharType.VARCHAR;

import com.google.common.collect.MapMaker;
import dev.icebergudf.trino.inliner.shim.TrinoRelease;
import io.trino.Session;
import io.trino.spi.QueryId;
import io.trino.spi.type.TimestampWithTimeZoneType;
import io.trino.sql.ir.Call;
import io.trino.sql.ir.Constant;
import io.trino.sql.ir.Expression;
import java.util.Collections;
import java.util.Optional;
import java.util.Set;

/**
 * A {@code timestamptz} is an instant, but a value of Trino's also has a zone, in which {@code
 * hour} and the like read it. So a call moves each instant that goes in or out to the session's.
 */
public final class SessionZone {
  private static final String AT_TIMEZONE = "at_timezone";

  /** All the sessions of a query share one ID object, which goes when the query does. */
  private static final Set<QueryId> QUERIES =
      Collections.newSetFromMap(new MapMaker().weakKeys().makeMap());

  private SessionZone() {}

  /** Whether a call in a query has moved an instant. The plans of other queries are left alone. */
  public static boolean isUsedIn(Session session) {
    return QUERIES.contains(session.getQueryId());
  }

  static Expression apply(IrContext context, Expression instant) {
    Session session = context.session();
    QUERIES.add(session.getQueryId());
    return context.call(AT_TIMEZONE, strip(session, instant), zone(session));
  }

  /** The instant that an expression moves to the session's zone, if that is what it does. */
  static Optional<Expression> operand(Session session, Expression expression) {
    return expression instanceof Call call
            && TrinoRelease.builtInName(call.function()).equals(Optional.of(AT_TIMEZONE))
            && call.type() instanceof TimestampWithTimeZoneType
            && call.arguments().getLast().equals(zone(session))
        ? Optional.of(call.arguments().getFirst())
        : Optional.empty();
  }

  /** The same instant in whatever zone it came. Any other expression is returned as it is. */
  static Expression strip(Session session, Expression expression) {
    return operand(session, expression).map(each -> strip(session, each)).orElse(expression);
  }

  /** As {@link #strip}, at every depth. Trino cannot tell that such a move never fails. */
  static Expression stripAll(Session session, Expression expression) {
    return isUsedIn(session)
        ? Operands.rewrite(strip(session, expression), part -> stripAll(session, part))
        : expression;
  }

  private static Constant zone(Session session) {
    return new Constant(VARCHAR, utf8Slice(session.getTimeZoneKey().getId()));
  }
}
