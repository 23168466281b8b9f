package dev.icebergudf.trino.inliner.plan;

import com.google.common.base.Splitter;
import com.google.common.collect.MapMaker;
import io.trino.spi.type.Type;
import io.trino.sql.analyzer.Analysis;
import io.trino.sql.planner.Symbol;
import io.trino.sql.planner.SymbolAllocator;
import java.util.List;
import java.util.Map;

/**
 * Names the variables that the expansion of a scalar makes. Before Trino 482, what translates a
 * call does not have the plan's allocator. These names hold a dollar sign, which none of that one's
 * do.
 */
final class VariableNames extends SymbolAllocator {
  /** A count for each statement, so that the same statement gives the same plan each time. */
  private static final Map<Analysis, VariableNames> BY_STATEMENT =
      new MapMaker().weakKeys().makeMap();

  private int count;

  private VariableNames() {
    super(List.of());
  }

  static SymbolAllocator of(Analysis analysis) {
    return BY_STATEMENT.computeIfAbsent(analysis, key -> new VariableNames());
  }

  @Override
  public Symbol newSymbol(String hint, Type type) {
    return new Symbol(type, Splitter.on('$').split(hint).iterator().next() + "$" + count++);
  }
}
