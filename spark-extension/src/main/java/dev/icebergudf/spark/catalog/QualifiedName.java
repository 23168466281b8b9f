package dev.icebergudf.spark.catalog;

import com.google.common.collect.ImmutableList;
import dev.icebergudf.catalog.FunctionIdentifier;
import java.util.List;
import org.apache.spark.sql.connector.catalog.Identifier;

/** A function's name with its Spark catalog, in the letter case that the query wrote. */
public record QualifiedName(String catalog, FunctionIdentifier identifier) {
  /** From a catalog, the levels of a namespace, and a name. */
  public static QualifiedName of(List<String> parts) {
    int last = parts.size() - 1;
    return new QualifiedName(
        parts.get(0), new FunctionIdentifier(parts.subList(1, last), parts.get(last)));
  }

  public List<String> parts() {
    return ImmutableList.<String>builder().add(catalog).addAll(identifier.levels()).build();
  }

  public Identifier toSpark() {
    return Identifier.of(identifier.namespace().toArray(String[]::new), identifier.name());
  }
}
