package dev.icebergudf.cli.library;

import com.google.common.base.CharMatcher;
import dev.icebergudf.catalog.FunctionIdentifier;
import dev.icebergudf.cli.syntax.BuiltIns;
import dev.icebergudf.cli.syntax.Name;
import dev.icebergudf.sandbox.sql.Dialect;
import dev.icebergudf.text.LetterCase;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** Says which of some functions a name in a body means, by the rules of the plugins. */
public final class Callees {
  /** A namespace as Trino spells it, and a name, both in no letter case. */
  private record Key(String schema, String name) {
    static Key of(List<String> namespace, String name) {
      return new Key(LetterCase.fold(String.join(".", namespace)), LetterCase.fold(name));
    }
  }

  private final Map<Key, FunctionIdentifier> functions = new HashMap<>();

  /** No two functions may differ only in letter case, as none do in a library or a store. */
  public Callees(Collection<FunctionIdentifier> functions) {
    functions.forEach(each -> this.functions.put(Key.of(each.namespace(), each.name()), each));
  }

  /**
   * Takes {@code f}, {@code ns.f} or {@code catalog.ns.f}.
   *
   * @param current the namespace in which to look for a name of one part
   */
  public Optional<Callee> find(Dialect dialect, List<String> current, Name name) {
    List<String> levels = name.parts().subList(0, name.parts().size() - 1);
    // Spark takes a built-in by its name alone, and Trino only if it takes the arguments too.
    boolean isBuiltIn = BuiltIns.has(dialect, name);
    if (isBuiltIn && (dialect == Dialect.SPARK || !levels.isEmpty())) {
      return Optional.empty();
    }
    // In Trino a namespace is one part of a name, so the first of three is always a catalog.
    Optional<Callee> own =
        find(levels.isEmpty() ? current : levels, name)
            .filter(function -> dialect == Dialect.SPARK || levels.size() < 2)
            .map(function -> new Callee(function, Optional.empty(), isBuiltIn));
    if (own.isPresent() || levels.size() < 2) {
      return own;
    }
    return find(levels.subList(1, levels.size()), name)
        .map(function -> new Callee(function, Optional.of(name.first()), false));
  }

  private Optional<FunctionIdentifier> find(List<String> namespace, Name name) {
    return Optional.ofNullable(functions.get(Key.of(namespace, name.last().text())));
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
    return LetterCase.fold(CharMatcher.anyOf("\"`").collapseFrom(text, '"'));
  }
}
