package dev.icebergudf.cli.translate.tospark.rules;

import com.google.common.base.Splitter;
import dev.icebergudf.cli.translate.tospark.invocation.Invocation;
import dev.icebergudf.cli.translate.tospark.invocation.Operands;
import dev.icebergudf.cli.translate.tospark.invocation.Rule;
import dev.icebergudf.cli.translate.tospark.value.Value;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Function;

/** The table of rules, by Trino's name in lower case or by a keyword in upper case. */
public final class Rules {
  private static final Rules ALL = create();

  private final Map<String, Rule> rules = new HashMap<>();
  private final Map<String, SortedSet<String>> names = new LinkedHashMap<>();
  private SortedSet<String> family = new TreeSet<>();

  private Rules() {}

  private static Rules create() {
    Rules rules = new Rules();
    ComparisonRules.addTo(rules.family("Comparisons and nulls"));
    ArithmeticRules.addTo(rules.family("Arithmetic"));
    MathRules.addTo(rules.family("Mathematics"));
    CastRules.addTo(rules.family("Casts"));
    TextRules.addTo(rules.family("Text"));
    RegexRules.addTo(rules.family("Regular expressions"));
    DateRules.addTo(rules.family("Dates and times"));
    DateArithmeticRules.addTo(rules);
    DateTextRules.addTo(rules);
    ArrayRules.addTo(rules.family("Lists"));
    MapRules.addTo(rules.family("Maps and structs"));
    LambdaRules.addTo(rules.family("Lambdas"));
    BinaryRules.addTo(rules.family("Hashes, encodings and bits"));
    JsonRules.addTo(rules.family("JSON"));
    UrlRules.addTo(rules.family("URLs"));
    AggregateRules.addTo(rules.family("Aggregates and windows"));
    return rules;
  }

  public static Optional<Rule> find(String name) {
    return Optional.ofNullable(ALL.rules.get(name));
  }

  /** The names of the rules, by the heading under which the docs list them. */
  public static Map<String, SortedSet<String>> names() {
    return Collections.unmodifiableMap(ALL.names);
  }

  /** Adds a rule under each of some names, which are set apart by commas. */
  void add(String list, Rule rule) {
    for (String name : Splitter.on(", ").split(list)) {
      rules.put(name, rule);
      family.add(name);
    }
  }

  void add(String list, Function<Invocation, Value> writer) {
    add(list, new Rule(Rule.Kind.STRICT, Operands::values, writer));
  }

  void addReadingNull(String list, Function<Invocation, Value> writer) {
    add(list, new Rule(Rule.Kind.READS_NULL, Operands::values, writer));
  }

  private Rules family(String heading) {
    family = names.computeIfAbsent(heading, unused -> new TreeSet<>());
    return this;
  }
}
