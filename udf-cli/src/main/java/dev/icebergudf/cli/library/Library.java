package dev.icebergudf.cli.library;

import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import dev.icebergudf.catalog.FunctionIdentifier;
import dev.icebergudf.cli.source.SourceFile;
import dev.icebergudf.cli.syntax.Call;
import dev.icebergudf.cli.syntax.Name;
import dev.icebergudf.metadata.FunctionMetadata;
import dev.icebergudf.sandbox.sql.Dialect;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** A set of functions that may call one another: a folder's sources, or what a store holds. */
public final class Library {
  private final Map<FunctionIdentifier, List<Routine>> overloads = new LinkedHashMap<>();
  private final Callees callees;

  /**
   * Takes the functions in the order in which to list them.
   *
   * @param missing further names that a body may call, as of functions that are being dropped
   */
  public Library(
      Map<FunctionIdentifier, FunctionMetadata> functions, Set<FunctionIdentifier> missing) {
    functions.forEach((name, metadata) -> overloads.put(name, Routine.allOf(name, metadata)));
    this.callees = new Callees(Sets.union(functions.keySet(), missing));
  }

  public static Library of(List<SourceFile> sources) {
    return of(sources, Set.of());
  }

  public static Library of(List<SourceFile> sources, Set<FunctionIdentifier> missing) {
    return new Library(
        Maps.transformValues(
            Maps.uniqueIndex(sources, SourceFile::identifier), SourceFile::metadata),
        missing);
  }

  public Set<FunctionIdentifier> functions() {
    return Collections.unmodifiableSet(overloads.keySet());
  }

  /** Every overload of every function. */
  public List<Routine> routines() {
    return overloads.values().stream().flatMap(List::stream).toList();
  }

  public List<Routine> overloads(FunctionIdentifier function) {
    return overloads.getOrDefault(function, List.of());
  }

  /** The function that a name means in the SQL of another, if it means one of this library. */
  public Optional<Callee> resolve(Dialect dialect, FunctionIdentifier caller, Name name) {
    return callees.find(dialect, caller.namespace(), name);
  }

  /**
   * The overloads that a call of a function may mean. Syntax gives no types, so there may be
   * several. The caller is not among them, since an overload cannot call itself.
   */
  public List<Routine> candidates(Routine caller, FunctionIdentifier function, Call call) {
    return overloads(function).stream()
        .filter(each -> !each.equals(caller) && each.bind(call).isPresent())
        .toList();
  }
}
