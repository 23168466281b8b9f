package dev.icebergudf.sandbox;

/** What an engine's parser is asked to read a text as. */
public enum ParserRule {
  EXPRESSION,
  STATEMENT
}
