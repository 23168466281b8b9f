package dev.icebergudf.trino.inliner.plan;

import com.google.common.collect.Sets;
import dev.icebergudf.trino.inliner.body.ParameterSlot;
import dev.icebergudf.trino.inliner.body.QueryCall;
import dev.icebergudf.trino.inliner.body.QueryCalls;
import io.trino.sql.ir.Expression;
import io.trino.sql.planner.Symbol;
import io.trino.sql.planner.plan.PlanNode;
import io.trino.sql.tree.Node;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;

/** What the planning of one statement remembers from one hook to the next. */
final class PlanningState {
  /**
   * Where the text that is being planned stands.
   *
   * @param body the call in whose body it is, if it is not the statement's own
   * @param guarded whether a CASE, a TRY or the like is around it
   */
  record Place(Optional<QueryCall> body, boolean guarded) {}

  /** What each stand-in in a {@link TranslationMap} stands for: see {@link PlannedValues}. */
  final Map<Symbol, Expression> values = new HashMap<>();

  /** The values of the calls that were planned on one side of an outer join. */
  final IdentityHashMap<Node, Expression> joinValues = new IdentityHashMap<>();

  /** The table calls whose arguments were planned beside the rows of an outer query. */
  final Set<Node> argumentsPlanned = Sets.newIdentityHashSet();

  /** The filters that enforce {@code return-null}: see {@link NullRowGuard}. */
  final Set<PlanNode> guards = Sets.newIdentityHashSet();

  final IdentityHashMap<ParameterSlot, ParameterUses> uses = new IdentityHashMap<>();

  Place place = new Place(Optional.empty(), false);

  <T> T at(Place inner, Supplier<T> step) {
    Place outer = place;
    place = inner;
    try {
      return step.get();
    } finally {
      place = outer;
    }
  }

  static PlanningState of(QueryCalls calls) {
    return calls.planningState(PlanningState.class, PlanningState::new);
  }
}
