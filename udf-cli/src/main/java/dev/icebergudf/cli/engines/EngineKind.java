package dev.icebergudf.cli.engines;

import com.google.common.collect.ImmutableList;
import dev.icebergudf.cli.sql.Dialect;
import dev.icebergudf.cli.sql.SqlTypes;
import java.util.List;
import java.util.Locale;

/** The engines, and how each spells the things that they do not share. */
public enum EngineKind {
  TRINO("Trino", "udf", Dialect.TRINO, 25),
  SPARK("Spark", Sandbox.TABLE_CATALOG, Dialect.SPARK, 17, 21);

  private final String title;
  private final String functionCatalog;
  private final Dialect sql;
  private final ImmutableList<Integer> jdks;

  EngineKind(String title, String functionCatalog, Dialect sql, Integer... jdks) {
    this.jdks = ImmutableList.copyOf(jdks);
    this.title = title;
    this.functionCatalog = functionCatalog;
    this.sql = sql;
  }

  public String dialect() {
    return name().toLowerCase(Locale.ROOT);
  }

  /** The versions of Java that it runs on, the preferred one first. */
  List<Integer> jdks() {
    return jdks;
  }

  /** The catalog in which this engine finds the functions. */
  public String functionCatalog() {
    return functionCatalog;
  }

  /** Spells a call of a table function for a FROM clause. */
  public String relation(String call) {
    return sql.relation(call);
  }

  /** Spells the schema that holds the tables of an Iceberg namespace. */
  public String schema(List<String> namespace) {
    return Sandbox.TABLE_CATALOG + "." + sql.quote(namespace);
  }

  /** Spells the full name of a function. */
  public String function(List<String> namespace, String name) {
    return functionCatalog + "." + sql.quote(namespace) + "." + quote(name);
  }

  /** Spells any text as one identifier. */
  public String quote(String identifier) {
    return sql.quote(identifier);
  }

  /** Spells Iceberg's types in this engine's SQL. */
  public SqlTypes types() {
    return new SqlTypes(sql);
  }

  @Override
  public String toString() {
    return title;
  }
}
