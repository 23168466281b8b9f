package dev.icebergudf.cli.engines;

/** What an engine's parser is asked to read a text as. */
public enum ParserRule {
  EXPRESSION,
  STATEMENT
}
