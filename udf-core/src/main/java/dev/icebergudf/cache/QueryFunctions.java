package dev.icebergudf.cache;

import dev.icebergudf.catalog.AmbiguousNameException;
import dev.icebergudf.catalog.CatalogUnavailableException;
import dev.icebergudf.catalog.ForbiddenException;
import dev.icebergudf.catalog.FunctionCatalogException;
import dev.icebergudf.catalog.FunctionIdentifier;
import dev.icebergudf.catalog.FunctionsNotSupportedException;
import dev.icebergudf.catalog.InvalidFunctionException;
import dev.icebergudf.catalog.LoadedFunction;
import dev.icebergudf.catalog.NoSuchFunctionException;
import dev.icebergudf.catalog.NoSuchNamespaceException;
import dev.icebergudf.text.LetterCase;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * A catalog as one query sees it: each function at one version, whatever the cache's settings, and
 * at most {@link CacheSettings#maxWait} lost to an unavailable catalog. Keep it for the length of
 * the query; it needs no closing, and is safe for concurrent use.
 *
 * <p>Every name is matched exactly, else by its only match in another letter case; two such matches
 * throw {@link AmbiguousNameException}. Results carry the catalog's own spelling. A function is the
 * same {@link LoadedFunction} instance, in every query, for as long as it is unchanged.
 *
 * <p>Any method may throw a {@link FunctionCatalogException}, such as {@link
 * CatalogUnavailableException}. A catalog without the function endpoints has no functions.
 */
public final class QueryFunctions {
  /** Stops a walk of a catalog whose namespaces never end. */
  private static final int MAX_NAMESPACES = 100_000;

  private static final int MAX_NAMESPACE_DEPTH = 100;

  private final String catalogName;
  private final QueryAnswers answers;

  QueryFunctions(String catalogName, QueryAnswers answers) {
    this.catalogName = catalogName;
    this.answers = answers;
  }

  /**
   * Finds a function, or nothing if it, its namespace or the function endpoints do not exist.
   *
   * @throws InvalidFunctionException if it exists and its metadata is invalid
   */
  public Optional<LoadedFunction> find(FunctionIdentifier identifier) {
    Answer<LoadedFunction> answer = lookUp(identifier);
    return isAbsent(answer) ? Optional.empty() : Optional.of(answer.get());
  }

  /**
   * As {@link #find}, but says why there is nothing.
   *
   * @throws NoSuchFunctionException if the function does not exist
   * @throws NoSuchNamespaceException if the catalog says that the namespace does not
   * @throws FunctionsNotSupportedException if the catalog has no function endpoints
   */
  public LoadedFunction get(FunctionIdentifier identifier) {
    return lookUp(identifier).get();
  }

  /** The names of a namespace's functions, sorted, without loading them; none if it is missing. */
  public List<FunctionIdentifier> list(List<String> namespace) {
    List<FunctionIdentifier> exact = orNone(new Lookup.Functions(List.copyOf(namespace)));
    if (!exact.isEmpty()) {
      return exact;
    }
    // Some catalogs answer an unknown namespace with an empty list.
    return findNamespace(namespace)
        .map(spelling -> orNone(new Lookup.Functions(spelling)))
        .orElse(List.of());
  }

  /** Loads a namespace's functions in parallel. One that fails does not fail the others. */
  public NamespaceFunctions loadAll(List<String> namespace) {
    List<Lookup.Load> loads = list(namespace).stream().map(Lookup.Load::new).toList();
    List<LoadedFunction> loaded = new ArrayList<>();
    List<NamespaceFunctions.Broken> broken = new ArrayList<>();
    answers.fetch(loads);
    for (Lookup.Load load : loads) {
      Answer<LoadedFunction> answer = answers.get(load);
      if (isAbsent(answer)) {
        continue; // Dropped since it was listed.
      }
      try {
        loaded.add(answer.get());
      } catch (FunctionCatalogException e) {
        broken.add(new NamespaceFunctions.Broken(load.identifier(), e));
      }
    }
    return new NamespaceFunctions(loaded, broken);
  }

  /** The namespaces one level below a parent, sorted. The empty parent is the top. */
  public List<List<String>> listNamespaces(List<String> parent) {
    return findNamespace(parent)
        .map(spelling -> orNone(new Lookup.Namespaces(spelling)))
        .orElse(List.of());
  }

  /**
   * The namespaces at every depth, parents first. Those that may not be opened have no children.
   */
  public List<List<String>> listAllNamespaces() {
    List<List<String>> all = new ArrayList<>();
    List<List<String>> level = orNone(new Lookup.Namespaces(List.of()));
    for (int depth = 1; !level.isEmpty(); depth++) {
      all.addAll(level);
      if (all.size() > MAX_NAMESPACES || depth > MAX_NAMESPACE_DEPTH) {
        throw new FunctionCatalogException(
            "Function catalog %s has more than %d namespaces, or more than %d levels of them"
                .formatted(catalogName, MAX_NAMESPACES, MAX_NAMESPACE_DEPTH));
      }
      List<Lookup.Namespaces> children = level.stream().map(Lookup.Namespaces::new).toList();
      answers.fetch(children);
      level = children.stream().flatMap(listing -> orNoneIfForbidden(listing).stream()).toList();
    }
    return List.copyOf(all);
  }

  /** The catalog's spelling of a namespace, or nothing if its listings do not show it. */
  public Optional<List<String>> findNamespace(List<String> namespace) {
    return choose(List.copyOf(namespace), spellings(namespace));
  }

  /** A sentence for the user if the catalog has no function endpoints, else nothing. */
  public Optional<String> whyNoFunctions() {
    return answers.get(new Lookup.Support()).get()
        ? Optional.empty()
        : Optional.of(
            "Catalog %s has no functions: its server does not advertise the function endpoints"
                .formatted(catalogName));
  }

  private Answer<LoadedFunction> lookUp(FunctionIdentifier identifier) {
    Answer<LoadedFunction> exact = answers.get(new Lookup.Load(identifier));
    if (!exact.isMissing() || exact.failure() instanceof FunctionsNotSupportedException) {
      return exact;
    }
    List<FunctionIdentifier> matches = new ArrayList<>();
    if (exact.failure() instanceof NoSuchFunctionException) {
      matches.addAll(matchesIn(identifier.namespace(), identifier));
    }
    boolean otherNamespace = false;
    if (matches.isEmpty()) {
      for (List<String> spelling : spellings(identifier.namespace())) {
        if (!spelling.equals(identifier.namespace())) {
          otherNamespace = true;
          matches.addAll(matchesIn(spelling, identifier));
        }
      }
    }
    if (matches.size() > 1) {
      throw new AmbiguousNameException(
          identifier.levels(), matches.stream().map(FunctionIdentifier::levels).toList());
    }
    if (matches.size() == 1) {
      return answers.get(new Lookup.Load(matches.get(0)));
    }
    return otherNamespace
        ? new Answer<>(null, new NoSuchFunctionException(identifier), exact.outage())
        : exact;
  }

  /** The function of exactly this name in a namespace, else those in another letter case. */
  private List<FunctionIdentifier> matchesIn(List<String> namespace, FunctionIdentifier wanted) {
    List<FunctionIdentifier> matches =
        orNoneIfForbidden(new Lookup.Functions(namespace)).stream()
            .filter(listed -> LetterCase.matches(listed.name(), wanted.name()))
            .toList();
    FunctionIdentifier sameName = new FunctionIdentifier(namespace, wanted.name());
    return matches.contains(sameName) ? List.of(sameName) : matches;
  }

  /** Every listed namespace that matches in any letter case, found level by level. */
  private List<List<String>> spellings(List<String> namespace) {
    List<List<String>> spellings = List.of(List.of());
    for (int depth = 1; depth <= namespace.size(); depth++) {
      List<String> wanted = namespace.subList(0, depth);
      spellings =
          spellings.stream()
              .flatMap(parent -> orNoneIfForbidden(new Lookup.Namespaces(parent)).stream())
              .filter(child -> LetterCase.matches(child, wanted))
              .toList();
    }
    return spellings;
  }

  private <T> List<T> orNone(Lookup<List<T>> listing) {
    Answer<List<T>> answer = answers.get(listing);
    return answer.isMissing() ? List.of() : answer.get();
  }

  /** For listings that the user did not ask for: the right to load needs no right to list. */
  private <T> List<T> orNoneIfForbidden(Lookup<List<T>> listing) {
    return answers.get(listing).failure() instanceof ForbiddenException
        ? List.of()
        : orNone(listing);
  }

  private static boolean isAbsent(Answer<?> answer) {
    return answer.isMissing() && answer.outage() == null;
  }

  /** The exact name among its matches in any letter case, or else the only match. */
  private static Optional<List<String>> choose(List<String> name, List<List<String>> matches) {
    if (matches.contains(name)) {
      return Optional.of(name);
    }
    if (matches.size() > 1) {
      throw new AmbiguousNameException(name, matches);
    }
    return matches.stream().findFirst();
  }
}
