package dev.icebergudf.cli.engines;

/** What an engine's parser is asked to read a text as. */
public enum ParserRule {
  /** Any text, as a root with a child for each token but blanks and comments. */
  TOKENS,
  EXPRESSION,
  STATEMENT
}
