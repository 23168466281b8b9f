package dev.icebergudf.cli.engines;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.ImmutableList;
import java.util.List;
import java.util.Locale;

/** The engines, and how each spells the things that they do not share. */
public enum EngineKind {
  TRINO("Trino", "udf", "\"", 25),
  SPARK("Spark", Sandbox.TABLE_CATALOG, "`", 17, 21);

  private final String title;
  private final String functionCatalog;
  private final String quote;
  private final ImmutableList<Integer> jdks;

  EngineKind(String title, String functionCatalog, String quote, Integer... jdks) {
    this.jdks = ImmutableList.copyOf(jdks);
    this.title = title;
    this.functionCatalog = functionCatalog;
    this.quote = quote;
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
    return switch (this) {
      case TRINO -> "TABLE(" + call + ")";
      case SPARK -> call;
    };
  }

  /** Spells the schema that holds the tables of an Iceberg namespace. */
  public String schema(List<String> namespace) {
    return Sandbox.TABLE_CATALOG + "." + quote(namespace);
  }

  /** Spells the full name of a function. */
  public String function(List<String> namespace, String name) {
    return functionCatalog + "." + quote(namespace) + "." + quote(name);
  }

  /** Spells any text as one identifier. */
  public String quote(String identifier) {
    return quote + identifier.replace(quote, quote + quote) + quote;
  }

  private String quote(List<String> namespace) {
    return switch (this) {
      case TRINO -> quote(String.join(".", namespace));
      case SPARK -> namespace.stream().map(this::quote).collect(joining("."));
    };
  }

  @Override
  public String toString() {
    return title;
  }
}
