package dev.icebergudf.cli.translate.totrino.rules;

import dev.icebergudf.cli.translate.totrino.expression.RuleTable;

/** The closed table of rules, in the order in which the docs list them. */
public final class Rules {
  private Rules() {}

  public static RuleTable table() {
    RuleTable table = new RuleTable();
    LiteralRules.addTo(table.family("Values"));
    ReferenceRules.addTo(table.family("Values"));
    ComparisonRules.addTo(table.family("Comparisons"));
    ConditionalRules.addTo(table.family("Conditions"));
    ArithmeticRules.addTo(table.family("Arithmetic"));
    RoundingRules.addTo(table.family("Arithmetic"));
    MathRules.addTo(table.family("Mathematics"));
    CastRules.addTo(table.family("Casts"));
    TextRules.addTo(table.family("Text"));
    FormatRules.addTo(table.family("Text"));
    RegexRules.addTo(table.family("Patterns"));
    EncodingRules.addTo(table.family("Hashes, encodings and URLs"));
    JsonRules.addTo(table.family("JSON"));
    DateRules.addTo(table.family("Dates and times"));
    DateArithmeticRules.addTo(table.family("Dates and times"));
    DatePatternRules.addTo(table.family("Dates and times"));
    ArrayRules.addTo(table.family("Lists"));
    MapRules.addTo(table.family("Maps and structs"));
    LambdaRules.addTo(table.family("Lambdas"));
    AggregateRules.addTo(table.family("Aggregates"));
    WindowRules.addTo(table.family("Windows"));
    return table;
  }
}
