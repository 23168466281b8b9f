package dev.icebergudf.cli.translate.totrino.expression;

import static com.google.common.base.Preconditions.checkArgument;
import static dev.icebergudf.cli.translate.sql.Expressions.call;

import com.google.common.base.Splitter;
import com.google.common.collect.Maps;
import dev.icebergudf.cli.translate.sql.Sql;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.SortedSet;
import java.util.TreeSet;

/** The rule for each kind of Spark's expressions. Any other kind is refused. */
public final class RuleTable {
  /**
   * Translates one kind of expression. A result with no stated type must have the expression's own.
   * One with another type must hold the same value, so that a plain CAST gives the expression's.
   */
  @FunctionalInterface
  public interface Rule {
    Sql apply(SparkCall call);
  }

  /** The rules that the docs list under one heading. */
  public final class Family {
    private final SortedSet<String> names = new TreeSet<>();

    private Family() {}

    /**
     * Adds a rule.
     *
     * @param name what an author writes, such as the main name of a function
     * @param kinds the names of Spark's classes, with spaces between
     */
    public void add(String name, String kinds, Rule rule) {
      names.add(name);
      for (String kind : Splitter.on(' ').split(kinds)) {
        checkArgument(rules.put(kind, new Entry(name, rule)) == null, "Two rules for %s", kind);
      }
    }

    /** Adds a function that Trino has under the same name, with the same meaning. */
    public void same(String name, String kind) {
      renamed(name, kind, name);
    }

    /** Adds a function that Trino has under another name. */
    public void renamed(String name, String kind, String inTrino) {
      add(name, kind, call -> call(inTrino, call.arguments()));
    }

    /** Adds a function that Spark has rewritten in terms of others, which have their own rules. */
    public void rewritten(String name, String kinds) {
      add(name, kinds, call -> call.loose(call.node().node("replacement")));
    }
  }

  record Entry(String name, Rule rule) {}

  private final Map<String, Entry> rules = new HashMap<>();
  private final Map<String, Family> families = new LinkedHashMap<>();

  public Family family(String heading) {
    return families.computeIfAbsent(heading, unused -> new Family());
  }

  public Map<String, SortedSet<String>> names() {
    return Maps.transformValues(families, family -> family.names);
  }

  Optional<Entry> find(String kind) {
    return Optional.ofNullable(rules.get(kind));
  }
}
