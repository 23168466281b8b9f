package dev.icebergudf.engine;

import dev.icebergudf.resolve.Overload;
import dev.icebergudf.resolve.ResolutionException;
import dev.icebergudf.resolve.ResolutionException.Reason;
import java.util.Locale;
import java.util.function.LongSupplier;

/**
 * How large one call in a query may become when it is written out, with all that its body calls.
 * Bodies that call bodies can double at each level, so an engine spends from the budget as it goes,
 * and is stopped long before it would run out of time or memory.
 */
public final class ExpansionBudget {
  /** Bodies that an engine analyzes or plans anew, and cannot take from an earlier call. */
  public static final int MAX_BODIES = 2_000;

  /** Nodes of expressions and queries, other than literals. */
  public static final int MAX_NODES = 100_000;

  /** A forecast costs requests of its own, so only a call that has grown this far gets one. */
  private static final int BODIES_BEFORE_FORECAST = 100;

  private final Overload call;
  private final LongSupplier forecast;
  private int bodies;
  private long nodes;

  /**
   * Takes the overload that the query itself calls, and gives its {@link BodyForecast} if asked.
   */
  public ExpansionBudget(Overload call, LongSupplier forecast) {
    this.call = call;
    this.forecast = forecast;
  }

  /** Throws if this is one body too many, or if too many are sure to follow. */
  public void spendBody() {
    bodies++;
    if (bodies > MAX_BODIES
        || (bodies == BODIES_BEFORE_FORECAST && forecast.getAsLong() > MAX_BODIES)) {
      throw exceeded(MAX_BODIES, "bodies");
    }
  }

  /** Throws if these and all earlier nodes are too many. */
  public void spendNodes(long count) {
    nodes += Math.min(count, MAX_NODES + 1L);
    checkFits(nodes);
  }

  /** Throws if these nodes alone are too many. It spends nothing. */
  public void checkFits(long count) {
    if (count > MAX_NODES) {
      throw exceeded(MAX_NODES, "nodes");
    }
  }

  /** Starts again, for an engine that goes over the bodies a second time to plan them. */
  public void refill() {
    bodies = 0;
    nodes = 0;
  }

  private ResolutionException exceeded(int limit, String unit) {
    String why = String.format(Locale.ROOT, "written out, it has more than %,d %s", limit, unit);
    return call.failure(Reason.TOO_LARGE, why);
  }
}
