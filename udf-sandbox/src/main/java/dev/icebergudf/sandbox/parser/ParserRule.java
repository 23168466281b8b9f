package dev.icebergudf.sandbox.parser;

/** What an engine's parser is asked to read a text as. */
public enum ParserRule {
  EXPRESSION,
  STATEMENT
}
