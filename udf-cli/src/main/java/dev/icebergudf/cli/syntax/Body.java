package dev.icebergudf.cli.syntax;

import com.google.common.collect.Lists;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/**
 * What a body holds, as far as its syntax tells. Lists are in the order of the text.
 *
 * @param span the SQL, without comments before or after it and without a final semicolon
 * @param isQuery whether it is a query that would need brackets to be an expression
 * @param queries where each query stands, its own and any within it
 * @param references each name that stands for a value, with any fields after it: a column or a
 *     parameter. A lambda's own variables are left out.
 * @param rowCounts those references that stand in a LIMIT, an OFFSET or a window's frame
 * @param tables each table or view that it reads. Queries of its WITH clauses are left out.
 */
public record Body(
    String sql,
    Span span,
    boolean isQuery,
    List<Span> queries,
    List<Call> calls,
    List<Name> references,
    List<Name> rowCounts,
    List<Name> tables,
    List<Alias> aliases,
    List<Literal> literals)
    implements ParsedBody {
  public boolean holdsQuery() {
    return !queries.isEmpty();
  }

  /** Whether a name stands where there may be columns. */
  public boolean isInQuery(Name name) {
    return queries.stream().anyMatch(query -> query.covers(name.span()));
  }

  /** The literal that is all of a stretch of the text, if one is. */
  public Optional<Literal> literalAt(Span whole) {
    int index =
        Collections.binarySearch(
            Lists.transform(literals, each -> each.span().start()), whole.start());
    return index < 0
        ? Optional.empty()
        : Optional.of(literals.get(index)).filter(each -> each.span().equals(whole));
  }
}
