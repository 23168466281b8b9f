package dev.icebergudf.cli.syntax;

/** What an engine's parser makes of a statement or an expression. */
public sealed interface ParsedText permits SyntaxNode, SyntaxError {}
