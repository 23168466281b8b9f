package dev.icebergudf.cli.library;

import com.google.common.base.Suppliers;
import com.google.common.collect.LinkedHashMultimap;
import com.google.common.collect.Maps;
import com.google.common.collect.SetMultimap;
import com.google.common.collect.Sets;
import dev.icebergudf.catalog.FunctionIdentifier;
import dev.icebergudf.cli.source.SourceFile;
import dev.icebergudf.cli.syntax.Call;
import dev.icebergudf.cli.syntax.Name;
import dev.icebergudf.metadata.FunctionMetadata;
import dev.icebergudf.metadata.SqlRepresentation;
import dev.icebergudf.sandbox.sql.Dialect;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;

/** A set of functions that may call one another: a folder's sources, or what a store holds. */
public final class Library {
  private final Map<FunctionIdentifier, List<Routine>> overloads = new LinkedHashMap<>();
  private final Callees callees;
  private final Supplier<SetMultimap<FunctionIdentifier, Routine>> mentioning;

  /**
   * Takes the functions in the order in which to list them.
   *
   * @param missing further names that a body may call, as of functions that are being dropped
   */
  public Library(
      Map<FunctionIdentifier, FunctionMetadata> functions, Set<FunctionIdentifier> missing) {
    functions.forEach((name, metadata) -> overloads.put(name, Routine.allOf(name, metadata)));
    Set<FunctionIdentifier> names = Sets.union(functions.keySet(), missing).immutableCopy();
    this.callees = new Callees(names);
    this.mentioning = Suppliers.memoize(() -> index(new Mentions(names)));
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
    return resolve(dialect, caller.namespace(), name);
  }

  /** The function that a name means where a namespace is the current one. */
  public Optional<Callee> resolve(Dialect dialect, List<String> current, Name name) {
    return callees.find(dialect, current, name);
  }

  /** The routines that have a function's name in a current body, and so may call it. */
  Set<Routine> mentioning(FunctionIdentifier function) {
    return mentioning.get().get(function);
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

  private SetMultimap<FunctionIdentifier, Routine> index(Mentions mentions) {
    SetMultimap<FunctionIdentifier, Routine> index = LinkedHashMultimap.create();
    for (Routine routine : routines()) {
      routine.overload().currentVersion().sqlRepresentations().stream()
          .map(SqlRepresentation::sql)
          .distinct()
          .flatMap(sql -> mentions.in(sql).stream())
          .forEach(function -> index.put(function, routine));
    }
    return index;
  }
}
