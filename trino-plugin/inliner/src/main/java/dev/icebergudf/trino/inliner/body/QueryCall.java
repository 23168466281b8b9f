package dev.icebergudf.trino.inliner.body;

import dev.icebergudf.trino.inliner.contract.Expansion;
import dev.icebergudf.trino.inliner.ir.CallCoercions;
import dev.icebergudf.trino.inliner.ir.ShortcutPolicy;
import io.trino.sql.analyzer.Scope;
import io.trino.sql.tree.Node;
import java.util.List;
import java.util.Optional;

/**
 * One call whose body holds a query: that of a table function, or of a scalar with a subquery. Such
 * a body is analyzed for each call, into the statement's own analysis.
 *
 * @param site the call in the statement, or in another body
 * @param scope what the arguments were analyzed in
 * @param slots in the order of the parameters
 * @param body the analyzed expression or query, or nothing if the call gives null or no rows
 */
public record QueryCall(
    Node site,
    ShortcutPolicy policy,
    Scope scope,
    Expansion expansion,
    CallCoercions coercions,
    List<ParameterSlot> slots,
    boolean returnsNullOnNullInput,
    Optional<Body> body,
    Place place) {
  /** A body, and for a scalar the scope that it stands in. */
  public record Body(Node tree, Scope scope, long size) {
    public Body(Node tree, Scope scope) {
      this(tree, scope, Trees.size(tree));
    }
  }

  /** Where a call stands, as far as that changes how it is planned. */
  public enum Place {
    EXPRESSION,
    ROW_PATTERN,
    FROM,
    /** On the right of a join, with an argument that reads the left. */
    LATERAL_JOIN
  }

  /** The function's catalog. */
  public String catalog() {
    return policy.catalog();
  }

  /** Whether any argument is not a constant. */
  public boolean varies() {
    return body.isPresent() && slots.stream().anyMatch(slot -> slot.constant().isEmpty());
  }
}
