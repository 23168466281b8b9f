package dev.icebergudf.cli.syntax;

import com.google.common.base.CharMatcher;
import dev.icebergudf.catalog.FunctionIdentifier;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** Says which of some functions a name in a body means. */
public final class Callees {
  /** A namespace as Trino spells it, and a name, both in lower case. */
  private record Key(String schema, String name) {
    static Key of(List<String> namespace, String name) {
      return new Key(
          String.join(".", namespace).toLowerCase(Locale.ROOT), name.toLowerCase(Locale.ROOT));
    }
  }

  private final Map<Key, FunctionIdentifier> functions = new HashMap<>();

  /** No two functions may differ only in letter case, as none do in a library or a store. */
  public Callees(Collection<FunctionIdentifier> functions) {
    functions.forEach(each -> this.functions.put(Key.of(each.namespace(), each.name()), each));
  }

  /**
   * Takes {@code f}, {@code ns.f} or {@code catalog.ns.f}. Syntax does not tell what the catalog is
   * called, so any name counts. Nor does it tell whether a built-in {@code f} comes first.
   */
  public Optional<FunctionIdentifier> find(FunctionIdentifier caller, Name name) {
    return findWithoutCatalog(caller, name).or(() -> findAfterCatalog(name));
  }

  /** Takes {@code f} or {@code ns.f}. */
  public Optional<FunctionIdentifier> findWithoutCatalog(FunctionIdentifier caller, Name name) {
    return find(name.parts().size() == 1 ? caller.namespace() : levels(name), name);
  }

  /** Takes {@code catalog.ns.f}, whatever the catalog. */
  public Optional<FunctionIdentifier> findAfterCatalog(Name name) {
    List<String> levels = levels(name);
    return levels.size() < 2 ? Optional.empty() : find(levels.subList(1, levels.size()), name);
  }

  private Optional<FunctionIdentifier> find(List<String> namespace, Name name) {
    return Optional.ofNullable(functions.get(Key.of(namespace, name.last().text())));
  }

  private static List<String> levels(Name name) {
    return name.parts().subList(0, name.parts().size() - 1);
  }

  /**
   * Whether a text has a function's own name as a whole word, in any letter case. A body that does
   * not cannot call it, and needs no parser to tell.
   */
  public static boolean mayCall(String sql, FunctionIdentifier function) {
    Pattern word =
        Pattern.compile("(?<!\\w)" + Pattern.quote(comparable(function.name())) + "(?!\\w)");
    return word.matcher(comparable(sql)).find();
  }

  /** A quoted name has its own quotes doubled. */
  private static String comparable(String text) {
    return CharMatcher.anyOf("\"`").collapseFrom(text, '"').toLowerCase(Locale.ROOT);
  }
}
