package dev.icebergudf.trino.inliner.table;

import com.google.common.collect.Streams;
import dev.icebergudf.trino.inliner.body.QueryCalls;
import io.trino.sql.analyzer.Analysis;
import io.trino.sql.analyzer.Scope;
import io.trino.sql.tree.AliasedRelation;

/**
 * Carries the lineage of a table call's columns through an alias. Trino does that for every
 * relation but a table function, since its own have no lineage.
 */
public final class TableAliases {
  private TableAliases() {}

  public static void keepLineage(Analysis analysis, AliasedRelation alias, Scope aliased) {
    QueryCalls calls = QueryCalls.in(analysis);
    if (calls != null && calls.at(alias.getRelation()) != null) {
      Streams.forEachPair(
          aliased.getRelationType().getAllFields().stream(),
          analysis.getScope(alias.getRelation()).getRelationType().getAllFields().stream(),
          (column, source) -> analysis.addSourceColumns(column, analysis.getSourceColumns(source)));
    }
  }
}
