package dev.icebergudf.cache;

import com.google.common.collect.Interner;
import com.google.common.collect.Interners;
import dev.icebergudf.catalog.DottedNames;
import dev.icebergudf.catalog.FunctionCatalog;
import dev.icebergudf.catalog.FunctionIdentifier;
import dev.icebergudf.catalog.LoadedFunction;
import dev.icebergudf.metadata.FunctionMetadataParser;
import java.util.Comparator;
import java.util.List;

/** Something to ask of a catalog, whose answer is a {@code T}. Equal lookups share an answer. */
sealed interface Lookup<T> {
  T ask(FunctionCatalog catalog);

  /** About how many characters an answer holds. */
  long size(T answer);

  /** One function, by its exact name. */
  record Load(FunctionIdentifier identifier) implements Lookup<LoadedFunction> {
    /** Keeps one instance for unchanged metadata, so that engines can key weak caches on it. */
    private static final Interner<LoadedFunction> INSTANCES = Interners.newWeakInterner();

    @Override
    public LoadedFunction ask(FunctionCatalog catalog) {
      return INSTANCES.intern(catalog.loadFunction(identifier));
    }

    @Override
    public long size(LoadedFunction answer) {
      return FunctionMetadataParser.toJson(answer.metadata()).length();
    }

    @Override
    public String toString() {
      return "function " + identifier;
    }
  }

  /** The names of a namespace's functions, sorted. */
  record Functions(List<String> namespace) implements Lookup<List<FunctionIdentifier>> {
    @Override
    public List<FunctionIdentifier> ask(FunctionCatalog catalog) {
      return catalog
          .listFunctions(namespace)
          .distinct()
          .sorted(Comparator.comparing(FunctionIdentifier::name))
          .toList();
    }

    @Override
    public long size(List<FunctionIdentifier> answer) {
      return answer.stream().mapToLong(identifier -> identifier.toString().length()).sum();
    }

    @Override
    public String toString() {
      return "the functions of " + DottedNames.format(namespace);
    }
  }

  /** The namespaces one level below a parent, sorted. */
  record Namespaces(List<String> parent) implements Lookup<List<List<String>>> {
    @Override
    public List<List<String>> ask(FunctionCatalog catalog) {
      return catalog
          .listNamespaces(parent)
          .distinct()
          .sorted(Comparator.comparing(levels -> levels.get(levels.size() - 1)))
          .toList();
    }

    @Override
    public long size(List<List<String>> answer) {
      return answer.stream().flatMap(List::stream).mapToLong(String::length).sum();
    }

    @Override
    public String toString() {
      return parent.isEmpty()
          ? "the namespaces"
          : "the namespaces of " + DottedNames.format(parent);
    }
  }

  /** Whether the catalog has the function endpoints. */
  record Support() implements Lookup<Boolean> {
    @Override
    public Boolean ask(FunctionCatalog catalog) {
      return catalog.supportsFunctions();
    }

    @Override
    public long size(Boolean answer) {
      return 0;
    }

    @Override
    public String toString() {
      return "the endpoints";
    }
  }
}
