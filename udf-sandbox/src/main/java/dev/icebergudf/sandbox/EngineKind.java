package dev.icebergudf.sandbox;

import com.google.common.collect.ImmutableList;
import dev.icebergudf.sandbox.sql.Dialect;
import dev.icebergudf.sandbox.sql.SqlTypes;
import java.util.List;
import java.util.Locale;

/** The engines, and how each spells the things that they do not share. */
public enum EngineKind {
  TRINO("Trino", Dialect.TRINO, 25),
  SPARK("Spark", Dialect.SPARK, 17, 21);

  private final String title;
  private final Dialect sql;
  private final ImmutableList<Integer> jdks;

  EngineKind(String title, Dialect sql, Integer... jdks) {
    this.jdks = ImmutableList.copyOf(jdks);
    this.title = title;
    this.sql = sql;
  }

  public String dialect() {
    return name().toLowerCase(Locale.ROOT);
  }

  /** Its dialect, for writing or parsing SQL. */
  public Dialect sql() {
    return sql;
  }

  /** The versions of Java that it runs on, the preferred one first. */
  List<Integer> jdks() {
    return jdks;
  }

  /** Spells the schema that holds the tables and functions of an Iceberg namespace. */
  public String schema(List<String> namespace) {
    return Sandbox.TABLE_CATALOG + "." + sql.quote(namespace);
  }

  /** Spells the full name of a function. */
  public String function(List<String> namespace, String name) {
    return schema(namespace) + "." + quote(name);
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
